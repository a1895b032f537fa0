package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.tpch.TpchFiles;
import io.firepanda.internal.tpch.TpchSql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** TPC-H from the same Parquet files in one local Spark session: through the runner, as Spark SQL, and without Spark. */
@Command(
        name = "spark",
        description = "Races the Spark runner against Spark SQL on TPC-H.",
        mixinStandardHelpOptions = true)
final class SparkRace implements Callable<Integer> {
    @Option(names = "--scale", description = "The scale factor (default: ${DEFAULT-VALUE}).")
    private double scale = 10;

    @Option(names = "--threads", description = "Cores for each engine (default: ${DEFAULT-VALUE}).")
    private int threads = 2;

    @Option(names = "--warm-ups", description = "Rounds that are not timed (default: ${DEFAULT-VALUE}).")
    private int warmUps = 1;

    @Option(names = "--runs", description = "Timed rounds, of which the median counts (default: ${DEFAULT-VALUE}).")
    private int runs = 1;

    @Option(names = "--queries", split = ",", description = "The queries' numbers (default: all).")
    private List<Integer> queries = TpchSql.QUERIES;

    @Option(
            names = "--analyze",
            description = "Prints each query's stages with their measurements, and runs no Spark SQL.")
    private boolean analyzes;

    @Option(
            names = "--as-if-larger",
            description =
                    "Plans as for data this many times as large: a smaller broadcast limit, and no filters of join keys.")
    private int magnification = 1;

    /** One engine's runs of one query. */
    private static final class Lap {
        final List<Double> millis = new ArrayList<>();
        SparkSides.Run last = new SparkSides.Run(List.of(), 0, 0);

        double median() {
            return Timing.median(
                    millis.stream().mapToDouble(Double::doubleValue).toArray());
        }
    }

    @Override
    public Integer call() {
        Path folder;
        try (Firepanda generator = Firepanda.open()) {
            folder = TpchFiles.write(
                    generator,
                    scale,
                    Path.of("target", "benchmark-data", "tpch").toAbsolutePath());
        }
        try (Firepanda instance = Firepanda.builder()
                        .threads(threads)
                        .disablePasses(magnification > 1 ? Settings.JOIN_FILTERS : "")
                        .open();
                SparkSides sides = new SparkSides(instance, threads, folder, magnification)) {
            if (analyzes) {
                analyze(sides);
                return 0;
            }
            return report(race(List.of(sides::runner, sides::sparkSql, sides::plain))) ? 0 : 1;
        }
    }

    private void analyze(SparkSides sides) {
        for (int round = -warmUps; round <= 0; round++) {
            for (int number : queries) {
                String stages = sides.analyze(TpchSql.query(number, scale));
                System.out.print(round < 0 ? "" : "q" + number + "\n" + stages + "\n\n");
            }
        }
    }

    /** Each round runs every query on every engine, so that noise falls on all alike. */
    private Map<Integer, List<Lap>> race(List<Function<String, SparkSides.Run>> engines) {
        Map<Integer, List<Lap>> laps = new LinkedHashMap<>();
        queries.forEach(number -> laps.put(number, Lists.map(engines, engine -> new Lap())));
        for (int round = -warmUps; round < runs; round++) {
            boolean isTimed = round >= 0;
            laps.forEach((number, own) -> {
                for (int engine = 0; engine < engines.size(); engine++) {
                    own.get(engine).last = engines.get(engine).apply(TpchSql.query(number, scale));
                    if (isTimed) {
                        own.get(engine).millis.add(own.get(engine).last.millis());
                    }
                }
            });
        }
        return laps;
    }

    private static boolean report(Map<Integer, List<Lap>> laps) {
        System.out.println(
                "| Query | Runner ms | Spark SQL ms | Ratio | Runner MB shuffled | Spark SQL MB shuffled | One JVM ms | Runner over one JVM |");
        System.out.println("|---|--:|--:|--:|--:|--:|--:|--:|");
        laps.forEach((number, own) -> printRow("q" + number, List.of(own)));
        printRow("total", laps.values());
        System.out.printf(
                Locale.ROOT,
                "| geometric mean | | | %.2f | | | | %.2f |%n%n",
                geometricMean(laps.values(), 1),
                geometricMean(laps.values(), 2));
        List<Integer> different = laps.entrySet().stream()
                .filter(query -> !query.getValue().stream()
                        .allMatch(lap -> lap.last.agreesWith(query.getValue().get(0).last)))
                .map(Map.Entry::getKey)
                .toList();
        System.out.println(different.isEmpty() ? "All answers are equal." : "DIFFERENT ANSWERS to " + different);
        return different.isEmpty();
    }

    private static void printRow(String name, Collection<List<Lap>> summed) {
        IntToDoubleFunction millis = engine ->
                summed.stream().mapToDouble(laps -> laps.get(engine).median()).sum();
        IntToDoubleFunction megabytes = engine -> summed.stream()
                .mapToDouble(laps -> laps.get(engine).last.shuffledBytes() / 1e6)
                .sum();
        System.out.printf(
                Locale.ROOT,
                "| %s | %.0f | %.0f | %.2f | %.1f | %.1f | %.0f | %.2f |%n",
                name,
                millis.applyAsDouble(0),
                millis.applyAsDouble(1),
                millis.applyAsDouble(0) / millis.applyAsDouble(1),
                megabytes.applyAsDouble(0),
                megabytes.applyAsDouble(1),
                millis.applyAsDouble(2),
                millis.applyAsDouble(0) / millis.applyAsDouble(2));
    }

    private static double geometricMean(Collection<List<Lap>> queries, int rival) {
        return Math.exp(queries.stream()
                .mapToDouble(
                        laps -> Math.log(laps.get(0).median() / laps.get(rival).median()))
                .average()
                .orElseThrow());
    }
}
