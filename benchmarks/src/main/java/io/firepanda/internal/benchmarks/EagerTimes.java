package io.firepanda.internal.benchmarks;

import io.firepanda.DataFrame;
import io.firepanda.Exprs;
import io.firepanda.Firepanda;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** What an eager verb costs as the frame grows longer, and a chain of them as it does. */
@Command(name = "eager", description = "Times eager verbs that keep their columns.", mixinStandardHelpOptions = true)
final class EagerTimes implements Callable<Integer> {
    private static final int REPEATS = 200;

    @Mixin
    private RaceOptions options = new RaceOptions();

    @Override
    public Integer call() {
        try (Firepanda fp = options.open();
                DataFrame small = frame(fp, 10_000);
                DataFrame large = frame(fp, 10_000_000);
                DataFrame row = frame(fp, 1)) {
            Map<String, UnaryOperator<DataFrame>> verbs = new LinkedHashMap<>();
            verbs.put("rename", frame -> frame.rename("a", "z"));
            verbs.put("drop", frame -> frame.drop("b"));
            verbs.put("select", frame -> frame.select("c", "a"));
            verbs.put(
                    "withColumns, of a column",
                    frame -> frame.withColumns(Exprs.col("a").as("z")));
            verbs.put("concat, of one row", frame -> frame.concat(row));
            System.out.println("| Verb | 10,000 rows, ms | 10,000,000 rows, ms |\n|---|--:|--:|");
            verbs.forEach((name, verb) -> System.out.printf(
                    Locale.ROOT, "| %s | %.3f | %.3f |%n", name, time(small, verb), time(large, verb)));
            for (int steps : new int[] {100, 1000}) {
                System.out.printf(
                        Locale.ROOT,
                        "%,d withColumns that each add a column to 10,000 rows: %.0f ms%n",
                        steps,
                        Timing.median(options, () -> addColumns(small, steps)));
            }
            return 0;
        }
    }

    private static DataFrame frame(Firepanda fp, int rows) {
        return fp.query("SELECT range AS a, range / 7 AS b, 'name ' || range % 1000 AS c FROM range(?)", rows)
                .collect();
    }

    private double time(DataFrame frame, UnaryOperator<DataFrame> verb) {
        return Timing.median(
                        options,
                        () -> IntStream.range(0, REPEATS)
                                .forEach(unused -> verb.apply(frame).close()))
                / REPEATS;
    }

    private static void addColumns(DataFrame start, int steps) {
        DataFrame frame = start.drop("c");
        for (int step = 0; step < steps; step++) {
            try (DataFrame before = frame) {
                frame = before.withColumns(Exprs.col("a").plus(step).as("added" + step));
            }
        }
        frame.close();
    }
}
