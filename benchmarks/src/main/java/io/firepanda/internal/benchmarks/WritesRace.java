package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/**
 * Changes to a table with a key, through JDBC. Each engine gets the same statements, and their tables are compared
 * at the end.
 */
@Command(
        name = "writes",
        description = "Races inserts, updates and deletes against DuckDB.",
        mixinStandardHelpOptions = true)
final class WritesRace implements Callable<Integer> {
    private static final String SCAN = "SELECT count(*), sum(id), sum(balance), max(name) FROM %s WHERE branch < 90";
    private static final String INSERT = "INSERT INTO t VALUES (?, ?, 5, 'new')";
    private static final String UPDATE = "UPDATE t SET balance = balance + ? WHERE id = ?";
    private static final String DELETE = "DELETE FROM t WHERE id = ? AND branch <> ?";
    private static final int STATEMENTS_PER_ROUND = 500;
    private static final int BATCH_ROWS = 100_000;
    private static final int SMALL_WRITES = 100_000;
    private static final long STREAMED_ROWS = 100_000_000;

    @Mixin
    private RaceOptions options = new RaceOptions();

    @FunctionalInterface
    private interface Work<T> {
        void run(T rival, int round) throws SQLException;
    }

    @Override
    public Integer call() throws SQLException {
        System.out.printf("| Work | firepanda, ms | DuckDB, ms | Ratio |%n|---|--:|--:|--:|%n");
        boolean agree = true;
        for (int rows : new int[] {1_000_000, 10_000_000}) {
            try (Firepanda instance = options.open();
                    Engine ours = Engine.firepanda(instance);
                    Engine theirs = Engine.duckDb(options.threads)) {
                raceOn(rows, List.of(ours, theirs));
                Optional<String> difference =
                        ours.query(SCAN.formatted("t")).differenceFrom(theirs.query(SCAN.formatted("t")));
                difference.ifPresent(System.out::println);
                agree &= difference.isEmpty();
                scanAfterSmallWrites(ours, rows);
            }
        }
        stream();
        return agree ? 0 : 1;
    }

    private void raceOn(int rows, List<Engine> engines) throws SQLException {
        for (Engine engine : engines) {
            engine.execute("CREATE TABLE t (id BIGINT PRIMARY KEY, branch INTEGER, balance BIGINT, name VARCHAR)");
            engine.execute(
                    "INSERT INTO t SELECT range, range % 100, range * 7919 % 100003, 'name ' || range % 5000 FROM range("
                            + rows + ")");
        }
        String size = ", " + rows / 1_000_000 + " million rows";
        race(
                "One insert" + size,
                engines,
                options,
                STATEMENTS_PER_ROUND,
                (engine, round) -> repeat(engine, INSERT, round, number -> new long[] {rows + number, number % 100}));
        race(
                "One update by key" + size,
                engines,
                options,
                STATEMENTS_PER_ROUND,
                (engine, round) ->
                        repeat(engine, UPDATE, round, number -> new long[] {number, scattered(number, rows)}));
        race(
                "One delete by key" + size,
                engines,
                options,
                STATEMENTS_PER_ROUND,
                (engine, round) -> repeat(engine, DELETE, round, number -> new long[] {scattered(number, rows), -1}));
        race(
                "UPDATE of a tenth" + size,
                engines,
                options,
                1,
                (engine, round) ->
                        engine.execute("UPDATE t SET balance = balance + 1 WHERE branch % 10 = " + round % 10));
        if (rows == 1_000_000) {
            RaceOptions once = new RaceOptions();
            once.warmUps = 0;
            once.runs = 1;
            race(
                    "A batch of 100,000 inserts, once" + size,
                    engines,
                    once,
                    1,
                    (engine, round) -> batch(engine, 2L * rows));
        }
    }

    private static long scattered(long number, int rows) {
        return number * 7_368_787 % rows;
    }

    private static void repeat(Engine engine, String sql, int round, LongFunction<long[]> parameters)
            throws SQLException {
        try (PreparedStatement statement = engine.connection().prepareStatement(sql)) {
            for (long number = (long) round * STATEMENTS_PER_ROUND;
                    number < (round + 1L) * STATEMENTS_PER_ROUND;
                    number++) {
                long[] values = parameters.apply(number);
                statement.setLong(1, values[0]);
                statement.setLong(2, values[1]);
                statement.executeUpdate();
            }
        }
    }

    private static void batch(Engine engine, long firstId) throws SQLException {
        try (PreparedStatement statement = engine.connection().prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)")) {
            for (int row = 0; row < BATCH_ROWS; row++) {
                statement.setLong(1, firstId + row);
                statement.setInt(2, row % 100);
                statement.setLong(3, row);
                statement.setString(4, "name " + row);
                statement.addBatch();
            }
            statement.executeBatch();
        }
    }

    private static void race(String name, List<Engine> engines, RaceOptions rounds, int statements, Work<Engine> work)
            throws SQLException {
        double[] medians = medians(engines, rounds, work);
        System.out.printf(
                Locale.ROOT,
                "| %s | %.3f | %.3f | %.2f |%n",
                name,
                medians[0] / statements,
                medians[1] / statements,
                medians[0] / medians[1]);
    }

    /** The engines take turns in each round. */
    private static <T> double[] medians(List<T> engines, RaceOptions rounds, Work<T> work) throws SQLException {
        double[][] millis = new double[engines.size()][rounds.runs];
        for (int round = 0; round < rounds.warmUps + rounds.runs; round++) {
            for (int engine = 0; engine < engines.size(); engine++) {
                long start = System.nanoTime();
                work.run(engines.get(engine), round);
                millis[engine][Math.max(0, round - rounds.warmUps)] = (System.nanoTime() - start) / 1e6;
            }
        }
        return Stream.of(millis).mapToDouble(Timing::median).toArray();
    }

    /**
     * Against a table that is made of the same rows at once. The first scan is given apart, since it applies what the
     * writes have left.
     */
    private void scanAfterSmallWrites(Engine engine, int rows) throws SQLException {
        int first = options.warmUps + options.runs;
        for (int round = first; (round - first) * 3 * STATEMENTS_PER_ROUND < SMALL_WRITES; round++) {
            repeat(engine, INSERT, round, number -> new long[] {rows + number, number % 100});
            repeat(engine, UPDATE, round, number -> new long[] {number, scattered(number + rows / 2, rows)});
            repeat(engine, DELETE, round, number -> new long[] {scattered(number, rows), -1});
        }
        long start = System.nanoTime();
        engine.query(SCAN.formatted("t"));
        double firstMillis = (System.nanoTime() - start) / 1e6;
        engine.execute("CREATE TABLE fresh AS FROM t ORDER BY id");
        double[] medians =
                medians(List.of("t", "fresh"), options, (table, round) -> engine.query(SCAN.formatted(table)));
        System.out.printf(
                Locale.ROOT,
                "| A scan after 100,000 small writes to %d million rows (the first took %.0f ms), against a fresh table | %.3f | %.3f | %.2f |%n",
                rows / 1_000_000,
                firstMillis,
                medians[0],
                medians[1],
                medians[0] / medians[1]);
    }

    private void stream() throws SQLException {
        try (Firepanda instance = Firepanda.builder()
                        .threads(options.threads)
                        .memoryLimit(100_000_000)
                        .open();
                Engine engine = Engine.firepanda(instance);
                Statement statement = engine.connection().createStatement()) {
            statement.setFetchSize(1000);
            long start = System.nanoTime();
            long count = 0;
            for (ResultSet rows =
                            statement.executeQuery("SELECT range, 'row ' || range FROM range(" + STREAMED_ROWS + ")");
                    rows.next(); ) {
                count += rows.getLong(1) == count ? 1 : 0;
            }
            System.out.printf(
                    Locale.ROOT,
                    "%n%,d rows streamed in order under a limit of 100 MB, in %.1f s%n",
                    count,
                    (System.nanoTime() - start) / 1e9);
        }
    }
}
