package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The 22 queries of TPC-H. */
@Command(name = "tpch", description = "Races TPC-H against DuckDB.", mixinStandardHelpOptions = true)
final class TpchRace extends SuiteRace {
    /** Query 11 orders by a sum that two parts may share. */
    private static final Map<Integer, List<Integer>> TIE_KEYS = Map.of(11, List.of(1));

    @Option(names = "--sf", description = "The scale factor (default: ${DEFAULT-VALUE}).")
    private BigDecimal scaleFactor = BigDecimal.ONE;

    @Option(names = "--shuffled", description = "With shuffled rows, sparse 64-bit keys and other parameters.")
    private boolean shuffled;

    static Race of(List<Integer> queries, double scaleFactor) {
        return new Race(entries(queries, query -> TpchSql.query(query, scaleFactor)));
    }

    private static List<Race.Entry> entries(List<Integer> queries, IntFunction<String> sql) {
        return queries.stream()
                .map(query -> new Race.Entry("q" + query, sql.apply(query), null, TIE_KEYS.get(query)))
                .toList();
    }

    @Override
    List<Race.Entry> entries() {
        double scale = scaleFactor.doubleValue();
        return entries(
                TpchSql.QUERIES, query -> shuffled ? ShuffledTpch.query(query, scale) : TpchSql.query(query, scale));
    }

    @Override
    String dataName() {
        return "tpch-sf" + scaleFactor.toPlainString() + (shuffled ? "-shuffled" : "");
    }

    @Override
    void generate(Engine duckDb) throws SQLException {
        try (Firepanda instance = Firepanda.open()) {
            TpchTables.generate(instance, scaleFactor.doubleValue());
            if (shuffled) {
                ShuffledTpch.shuffle(instance);
            }
            for (String table : TpchTables.names()) {
                duckDb.copyFrom(instance, table);
                instance.execute("DROP TABLE " + table);
            }
        }
    }
}
