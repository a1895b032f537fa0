package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** TPC-H in memory, on the same generated data. */
@Command(name = "tpch", description = "Races TPC-H against DuckDB.", mixinStandardHelpOptions = true)
final class TpchRace implements Callable<Integer> {
    /** Query 11 orders by a sum that two parts may share. */
    private static final Map<Integer, List<Integer>> TIE_KEYS = Map.of(11, List.of(1));

    @Mixin
    private RaceOptions options = new RaceOptions();

    @Option(names = "--sf", description = "The scale factor (default: ${DEFAULT-VALUE}).")
    private double scaleFactor = 1;

    @Option(names = "--queries", split = ",", description = "Only these queries.")
    private List<Integer> queries = new ArrayList<>(TpchSql.QUERIES);

    @Option(names = "--apart", description = "One engine after the other, for data that does not fit in memory twice.")
    private boolean apart;

    @Option(names = "--shuffled", description = "With shuffled rows, sparse 64-bit keys and other parameters.")
    private boolean shuffled;

    @Option(names = "--chart", description = "Draws the ratios in this SVG file.")
    private @Nullable Path chart;

    static Race of(List<Integer> queries, double scaleFactor) {
        return of(queries, query -> TpchSql.query(query, scaleFactor));
    }

    static Race of(List<Integer> queries, IntFunction<String> sql) {
        return new Race(queries.stream()
                .map(query -> new Race.Entry("q" + query, sql.apply(query), null, TIE_KEYS.get(query)))
                .toList());
    }

    @Override
    public Integer call() throws SQLException, IOException {
        Race race = shuffled ? of(queries, query -> ShuffledTpch.query(query, scaleFactor)) : of(queries, scaleFactor);
        try (Firepanda instance = options.open();
                Engine firepanda = Engine.firepanda(instance);
                Engine duckDb = Engine.duckDb(options.threads)) {
            TpchTables.generate(instance, scaleFactor);
            if (shuffled) {
                ShuffledTpch.shuffle(instance);
            }
            System.out.printf(
                    Locale.ROOT,
                    "Scale factor %s, %d threads, JDK %d; the frames take %d MB.%n%n",
                    scaleFactor,
                    options.threads,
                    Runtime.version().feature(),
                    instance.memoryInUse() / 1_000_000);
            if (apart) {
                race.run(firepanda, null, options.warmUps, options.runs);
            }
            for (String table : TpchTables.names()) {
                duckDb.copyFrom(instance, table);
                if (apart) {
                    instance.execute("DROP TABLE " + table);
                    System.gc();
                }
            }
            race.run(apart ? null : firepanda, duckDb, options.warmUps, options.runs);
        }
        if (chart != null) {
            String title = String.format(
                    Locale.ROOT,
                    "TPC-H SF%s on %d threads: geometric mean %.2f",
                    BigDecimal.valueOf(scaleFactor).stripTrailingZeros().toPlainString(),
                    options.threads,
                    race.geometricMean());
            Files.writeString(chart, Chart.of(title, race.ratios()));
        }
        return race.report(System.out) ? 0 : 1;
    }
}
