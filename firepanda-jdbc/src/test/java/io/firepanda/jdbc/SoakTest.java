package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.firepanda.DataFrame;
import io.firepanda.Exprs;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Eight threads share one instance and one connection, and mix queries, INSERTs, cancellations and closes. {@code
 * -Dsteps=N} makes each thread take more steps in a round.
 */
class SoakTest {
    private static final int THREADS = 8;
    private static final int ROUNDS = 3;
    private static final int STEPS = Integer.getInteger("steps", 40);
    private static final int ROWS = 260_000;
    private static final String ENDLESS =
            "SELECT count(*) FROM facts a, facts b, facts c WHERE a.id + b.id < c.id * c.bucket";

    private final Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();
    private final Firepanda fp = Firepanda.builder().threads(3).open();
    private final ExecutorService users = Executors.newCachedThreadPool();
    private final AtomicLong transfers = new AtomicLong();
    private Connection connection;

    @BeforeEach
    void open() throws SQLException {
        fp.execute(
                "CREATE TABLE facts AS SELECT range AS id, range % 100 AS bucket, 'n' || range % 1000 AS name FROM range(?)",
                ROWS);
        connection = new FirepandaDataSource(fp).getConnection();
    }

    @AfterEach
    void closingLeavesNoThread() throws SQLException {
        users.shutdownNow();
        connection.close();
        fp.close();
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !threadsBefore.contains(thread))
                .noneMatch(thread -> thread.getName().startsWith("firepanda"));
    }

    @Test
    void answersAreRightAndMemoryIsFlat() throws Exception {
        long resting = fp.memoryInUse();
        for (int round = 0; round < ROUNDS; round++) {
            fp.execute(
                    "CREATE TABLE ledger (id BIGINT PRIMARY KEY, amount INTEGER NOT NULL); INSERT INTO ledger VALUES (0, 0)");
            transfers.set(0);
            for (Future<?> user : start(round, STEPS)) {
                user.get();
            }
            assertThat(number("SELECT count(*) FROM ledger")).isEqualTo(1 + 2 * transfers.get());
            fp.execute("DROP TABLE ledger");
            assertThat(fp.memoryInUse()).isEqualTo(resting);
        }
    }

    @Test
    void closingTheInstanceUnderItsUsersGivesEachACleanError() throws Exception {
        fp.execute(
                "CREATE TABLE ledger (id BIGINT PRIMARY KEY, amount INTEGER NOT NULL); INSERT INTO ledger VALUES (0, 0)");
        List<Future<?>> running = start(ROUNDS, Integer.MAX_VALUE);
        while (transfers.get() < THREADS && running.stream().noneMatch(Future::isDone)) {
            Thread.sleep(1);
        }
        fp.close();
        for (Future<?> user : running) {
            assertThatThrownBy(user::get).cause().hasMessageContaining("closed").satisfies(error -> {
                if (error instanceof SQLException reported) {
                    assertThat(reported.getSQLState()).isNotEqualTo("XX000");
                }
            });
        }
    }

    private List<Future<?>> start(int round, int steps) {
        return IntStream.range(0, THREADS)
                .<Future<?>>mapToObj(user -> users.submit(() -> {
                    Random random = new Random(round * THREADS + user);
                    for (int step = 0; step < steps; step++) {
                        step(random);
                    }
                    return null;
                }))
                .toList();
    }

    private void step(Random random) throws Exception {
        int bound = 1 + random.nextInt(ROWS);
        switch (random.nextInt(10)) {
            case 0 ->
                assertThat(number("SELECT sum(id) FROM facts WHERE id < ?", bound))
                        .isEqualTo(bound * (bound - 1L) / 2);
            case 1 ->
                assertThat(number("SELECT count(*) FROM facts a JOIN facts b ON a.id = b.id + ?", bound))
                        .isEqualTo(ROWS - bound);
            case 2 ->
                assertThat(number("SELECT count(DISTINCT name) FROM facts WHERE id < ?", bound))
                        .isEqualTo(Math.min(bound, 1000));
            case 3 ->
                assertThat(number("SELECT id FROM facts ORDER BY id DESC LIMIT 1 OFFSET ?", bound - 1))
                        .isEqualTo(ROWS - bound);
            case 4 ->
                assertThat(number("SELECT sum(amount) FROM ledger"))
                        .as("no INSERT is seen in part")
                        .isZero();
            case 5, 6 -> transfer(bound);
            case 7 -> failToInsert(random.nextBoolean() ? "(-1, 5), (0, 5)" : "(-1, 5), (-2, NULL)");
            case 8 -> cancel(random.nextInt(3));
            default -> closeAFrameUnderItsQuery(bound);
        }
    }

    private long number(String sql, int... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < parameters.length; index++) {
                statement.setInt(index + 1, parameters[index]);
            }
            ResultSet rows = statement.executeQuery();
            rows.next();
            return rows.getLong(1);
        }
    }

    private void transfer(int amount) {
        long id = 2 * transfers.incrementAndGet();
        assertThat(fp.execute("INSERT INTO ledger VALUES ($1, $2), ($1 + 1, -$2)", id, amount))
                .isEqualTo(2);
    }

    private void failToInsert(String rows) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("INSERT INTO ledger VALUES " + rows);
            throw new AssertionError("A constraint was not checked");
        } catch (SQLDataException expected) {
            assertThat(number("SELECT count(*) FROM ledger WHERE id < 0")).isZero();
        }
    }

    private void cancel(int pauseMillis) throws Exception {
        try (Statement statement = connection.createStatement()) {
            Future<Boolean> query =
                    users.submit(() -> statement.execute("INSERT INTO ledger SELECT -1, (" + ENDLESS + ")"));
            while (!query.isDone()) {
                Thread.sleep(1 + pauseMillis);
                statement.cancel();
            }
            Throwable stopped = catchThrowable(query::get).getCause();
            if (!(stopped instanceof SQLTimeoutException)) {
                throw (Exception) stopped;
            }
        }
    }

    private void closeAFrameUnderItsQuery(int rows) throws Exception {
        DataFrame frame = fp.query("FROM facts WHERE id < ?", rows).collect();
        LazyFrame total = frame.lazy().select(Exprs.col("id").sum());
        Future<?> closing = users.submit(frame::close);
        try (DataFrame result = total.collect()) {
            assertThat(result.toList(Long.class)).containsExactly(rows * (rows - 1L) / 2);
        } catch (IllegalStateException closedFirst) {
            assertThat(closedFirst).hasMessageContaining("closed");
        } finally {
            closing.get();
        }
    }
}
