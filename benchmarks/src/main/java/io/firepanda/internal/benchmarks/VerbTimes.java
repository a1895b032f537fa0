package io.firepanda.internal.benchmarks;

import static io.firepanda.Exprs.col;

import io.firepanda.DataFrame;
import io.firepanda.Expr;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The verbs of time series and of features at two sizes, to show what they cost and how that grows. */
@Command(name = "verbs", description = "Times the verbs of time series and features.", mixinStandardHelpOptions = true)
final class VerbTimes implements Callable<Integer> {
    @Mixin
    private RaceOptions options = new RaceOptions();

    @Parameters(arity = "0..1", description = "Times only the verbs whose name has this text.")
    private String only = "";

    private record Times(double elapsed, double cpu) {}

    @Override
    public Integer call() {
        try (Firepanda fp = options.open();
                DataFrame small = readings(fp, 1_000_000);
                DataFrame large = readings(fp, 10_000_000)) {
            System.out.println(
                    "| Verb | 1,000,000 rows, ms | 10,000,000 rows, ms | Growth | CPU at 10,000,000, ms |\n|---|--:|--:|--:|--:|");
            verbs().forEach((name, verb) -> {
                if (name.contains(only)) {
                    Times few = time(small, verb);
                    Times many = time(large, verb);
                    System.out.printf(
                            Locale.ROOT,
                            "| %s | %.0f | %.0f | %.1f | %.0f |%n",
                            name,
                            few.elapsed,
                            many.elapsed,
                            many.elapsed / few.elapsed,
                            many.cpu);
                }
            });
            return 0;
        }
    }

    private static Map<String, Consumer<DataFrame>> verbs() {
        Expr value = col("value");
        Duration second = Duration.ofSeconds(1);
        Map<String, Consumer<DataFrame>> verbs = new LinkedHashMap<>();
        verbs.put("ewmMean", adding(value.ewmMean(0.1)));
        verbs.put("ewmStd", adding(value.ewmStd(0.1)));
        verbs.put("interpolate", adding(value.interpolate()));
        verbs.put("qcut, into 10", adding(value.qcut(10)));
        verbs.put("upsample", frame -> frame.upsample("time", second).close());
        verbs.put("upsample, a hundredth of the rows 80-fold", frame -> {
            LazyFrame few = frame.lazy().head(frame.rowCount() / 100);
            few.upsample("time", second.dividedBy(80)).collect().close();
        });
        verbs.put("ewmMean, over 100 sensors", adding(value.ewmMean(0.1).over("sensor")));
        verbs.put(
                "upsample, by 100 sensors",
                frame -> frame.upsample("time", second, "sensor").close());
        verbs.put("toDoubleMatrix, of two columns", frame -> {
            try (DataFrame numbers =
                    frame.select(col("sensor"), value.fillNull(0).as("value"))) {
                numbers.toDoubleMatrix();
            }
        });
        return verbs;
    }

    private static Consumer<DataFrame> adding(Expr expression) {
        return frame -> frame.withColumns(expression.as("result")).close();
    }

    /** A reading each second, with every fifth second missing and a tenth of the values NULL. Each sensor has one stretch of time. */
    private static DataFrame readings(Firepanda fp, int rows) {
        return fp.query("""
                    SELECT TIMESTAMP '2026-01-01' + to_seconds(range + range // 4) AS time, range * 100 // $1 AS sensor,
                        CASE WHEN hash(range) % 10 > 0 THEN hash(range + 1) % 1000003 / 1000 END AS value
                    FROM range($1)""", rows).collect();
    }

    private Times time(DataFrame frame, Consumer<DataFrame> verb) {
        List<Double> cpu = new ArrayList<>();
        double elapsed = Timing.median(options, () -> {
            Duration before = cpuTime();
            verb.accept(frame);
            cpu.add((double) cpuTime().minus(before).toMillis());
        });
        return new Times(
                elapsed,
                Timing.median(cpu.stream()
                        .skip(options.warmUps)
                        .mapToDouble(Double::doubleValue)
                        .toArray()));
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
