package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** How costs grow with rows, columns and tables. These are about plans, so there is no rival. */
@Command(
        name = "scaling",
        description = "Times correlated subqueries, a wide top-n and a large join's planning.",
        mixinStandardHelpOptions = true)
final class Scaling implements Runnable {
    private static final int FEW_ROWS = 200_000;
    private static final int WIDE_ROWS = 5_000_000;
    private static final int WIDE_COLUMNS = 50;
    private static final int JOINED_TABLES = 30;

    @Mixin
    private RaceOptions options = new RaceOptions();

    @Override
    public void run() {
        System.out.println("| Work | Small ms | Large ms | Growth |\n|---|--:|--:|--:|");
        try (Firepanda instance = options.open()) {
            correlated(instance);
            topN(instance);
            planning(instance);
        }
    }

    private void correlated(Firepanda instance) {
        for (int rows : List.of(FEW_ROWS, 10 * FEW_ROWS)) {
            instance.execute("CREATE TABLE t" + rows + " AS SELECT range * 7919 % " + rows / 4
                    + " AS k, nullif(range % 101, 0) AS v FROM range(" + rows + ")");
        }
        Map<String, String> conditions = new LinkedHashMap<>();
        conditions.put("scalar", "v > (SELECT avg(v) FROM %s b WHERE b.k = a.k)");
        conditions.put("EXISTS", "EXISTS (FROM %s b WHERE b.k = a.k AND b.v > a.v)");
        conditions.put("NOT IN", "v NOT IN (SELECT v + 1 FROM %s b WHERE b.k = a.k)");
        conditions.forEach((name, condition) -> {
            IntFunction<LazyFrame> query = rows ->
                    instance.query("SELECT count(*) FROM t" + rows + " a WHERE " + condition.formatted("t" + rows));
            double large = Timing.median(options, query.apply(10 * FEW_ROWS));
            print(
                    "Correlated " + name + ", 200,000 and 2 million rows",
                    Timing.median(options, query.apply(FEW_ROWS)),
                    large);
        });
    }

    private void topN(Firepanda instance) {
        String payload = IntStream.range(1, WIDE_COLUMNS)
                .mapToObj(column -> "range * " + column + " % 30011 AS c" + column)
                .collect(Collectors.joining(", "));
        instance.execute("CREATE TABLE wide AS SELECT random() AS x, " + payload + " FROM range(" + WIDE_ROWS + ")");
        double large = Timing.median(options, instance.query("FROM wide ORDER BY x LIMIT 10"));
        print(
                "Top 10 of 5 million rows, 1 and 50 columns",
                Timing.median(options, instance.query("SELECT x FROM wide ORDER BY x LIMIT 10")),
                large);
    }

    private void planning(Firepanda instance) {
        for (int table = 0; table < JOINED_TABLES; table++) {
            instance.execute("CREATE TABLE j" + table + " AS SELECT range AS id, range // 3 AS parent FROM range("
                    + (100 + table * 37 % 11 * 500) + ")");
        }
        IntFunction<Runnable> plan = tables -> {
            String sql = "SELECT count(*) FROM "
                    + IntStream.range(0, tables).mapToObj(table -> "j" + table).collect(Collectors.joining(", "))
                    + " WHERE "
                    + IntStream.range(1, tables)
                            .mapToObj(table -> "j" + table + ".parent = j" + (table - 1) / 2 + ".id")
                            .collect(Collectors.joining(" AND "));
            return () -> instance.query(sql).optimizedPlan();
        };
        double large = Timing.median(options, plan.apply(JOINED_TABLES));
        print("Parsing and planning a join, 10 and 30 tables", Timing.median(options, plan.apply(10)), large);
    }

    private static void print(String work, double small, double large) {
        System.out.printf(Locale.ROOT, "| %s | %.1f | %.1f | %.2f |%n", work, small, large, large / small);
    }
}
