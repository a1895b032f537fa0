package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The fixed cost of a query: a group-by over 10,000 rows, with new SQL text each time. */
@Command(name = "small", description = "Races a small query against DuckDB.", mixinStandardHelpOptions = true)
final class SmallQueryRace implements Callable<Integer> {
    private static final int QUERIES_PER_ROUND = 2000;

    @Mixin
    private RaceOptions options = new RaceOptions();

    @Override
    public Integer call() throws SQLException {
        try (Firepanda instance = options.open();
                Engine firepanda = Engine.firepanda(instance);
                Engine duckDb = Engine.duckDb(options.threads)) {
            instance.execute(
                    "CREATE TABLE t AS SELECT 'region ' || range % 12 AS region, range * 7919 % 100003 AS amount FROM range(10000)");
            duckDb.copyFrom(instance, "t");
            double[] ours = new double[options.runs];
            double[] theirs = new double[options.runs];
            for (int round = -options.warmUps; round < options.runs; round++) {
                int first = (round + options.warmUps) * QUERIES_PER_ROUND;
                ours[Math.max(0, round)] = microsPerQuery(firepanda, first);
                theirs[Math.max(0, round)] = microsPerQuery(duckDb, first);
            }
            double mine = Timing.median(ours);
            double rival = Timing.median(theirs);
            System.out.printf(
                    Locale.ROOT, "firepanda %.0f us, DuckDB %.0f us, ratio %.2f%n", mine, rival, mine / rival);
            Optional<String> difference = firepanda
                    .query(sql(0))
                    .withTiesSettled(List.of())
                    .differenceFrom(duckDb.query(sql(0)).withTiesSettled(List.of()));
            difference.ifPresent(System.out::println);
            return difference.isEmpty() ? 0 : 1;
        }
    }

    private static double microsPerQuery(Engine engine, int first) throws SQLException {
        long start = System.nanoTime();
        for (int number = first; number < first + QUERIES_PER_ROUND; number++) {
            engine.query(sql(number));
        }
        return (System.nanoTime() - start) / 1e3 / QUERIES_PER_ROUND;
    }

    private static String sql(int number) {
        return "SELECT region, count(*), sum(amount) FROM t WHERE amount > " + number + " GROUP BY region";
    }
}
