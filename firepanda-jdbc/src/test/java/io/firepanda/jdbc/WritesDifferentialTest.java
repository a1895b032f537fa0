package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/**
 * Runs random writes and transactions here and in DuckDB, and compares their counts, their errors and the tables
 * that they leave.
 */
class WritesDifferentialTest {
    private static final int STATEMENTS = 60;

    private Random random;
    private int keys;

    @Test
    void randomScriptsLeaveTheSameTables() throws SQLException {
        int changes = 0;
        for (int script = 0; script < Differential.cases(12); script++) {
            random = new Random(Differential.SEED * 1000 + script);
            keys = script % 4 == 3 ? 1500 : 40;
            try (Connection ours = DriverManager.getConnection("jdbc:firepanda:");
                    Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
                changes += compareScript(ours, duck);
            }
        }
        assertThat(changes).as("statements that changed rows").isGreaterThan(Differential.cases(12) * STATEMENTS / 4);
    }

    private int compareScript(Connection ours, Connection duck) {
        List<String> history = new ArrayList<>();
        Function<String, List<String>> both = sql -> {
            history.add(sql);
            List<String> expected = outcome(duck, sql);
            assertThat(outcome(ours, sql))
                    .as("the last of%n%s", String.join(";\n", history))
                    .isEqualTo(expected);
            return expected;
        };
        both.apply(
                "CREATE TABLE t (id INTEGER PRIMARY KEY, n BIGINT NOT NULL CHECK (n < 1000), s VARCHAR DEFAULT 'new', d DOUBLE)");
        both.apply("CREATE TABLE log (id INTEGER, n BIGINT)");
        both.apply(
                "INSERT INTO t SELECT range * 2, range % 50, 's' || range % 7, range / 4 FROM range(" + keys / 2 + ")");
        boolean isOpen = false;
        int changes = 0;
        for (int step = 0; step < STATEMENTS; step++) {
            if (random.nextInt(6) == 0) {
                both.apply(!isOpen ? "BEGIN" : random.nextBoolean() ? "COMMIT" : "ROLLBACK");
                isOpen = !isOpen;
            }
            List<String> outcome = both.apply(write());
            changes += outcome.equals(List.of("error")) || outcome.equals(List.of("0")) ? 0 : 1;
            if (isOpen && outcome.equals(List.of("error"))) {
                // DuckDB takes nothing else after an error.
                both.apply("ROLLBACK");
                isOpen = false;
            }
            both.apply(pick(
                    "FROM t",
                    "FROM log",
                    "FROM t WHERE id = " + key(),
                    "SELECT count(*), min(n), max(id), count(s), count(d) FROM t",
                    "SELECT s, count(*) FROM t JOIN log USING (id) GROUP BY s"));
        }
        both.apply("FROM t");
        return changes;
    }

    private String write() {
        String returning = random.nextInt(3) == 0 ? " RETURNING id, n + 1, s" : "";
        String source = "(SELECT " + key() + " + range * " + (1 + random.nextInt(3))
                + " AS id, range % 90 AS n FROM range(" + random.nextInt(keys / 3) + "))";
        return switch (random.nextInt(11)) {
            case 0 ->
                "INSERT INTO t VALUES (" + key() + ", " + pick("1", "7", "NULL", "2000") + ", DEFAULT, NULL)"
                        + returning;
            case 1 -> pick("INSERT OR IGNORE", "INSERT OR REPLACE") + " INTO t (id, n) " + source + returning;
            case 2 ->
                "INSERT INTO t (id, n) " + source + " ON CONFLICT DO UPDATE SET n = n + excluded.n"
                        + pick("", " WHERE t.n < excluded.n") + returning;
            case 3, 4 ->
                "UPDATE t SET "
                        + pick(
                                "n = n + 7",
                                "n = n * 30",
                                "s = s || 'x', d = n",
                                "s = NULL",
                                "d = (SELECT max(n) FROM log WHERE log.id = t.id)")
                        + where() + returning;
            case 5 -> "UPDATE t SET id = " + key() + " WHERE id = " + key();
            case 6 -> "DELETE FROM t" + where() + " AND n % 2 = 0" + returning;
            case 7 -> "INSERT INTO log SELECT id, n FROM t" + where();
            case 8 ->
                pick(
                        "DELETE FROM log USING t WHERE log.id = t.id AND t.n > 20",
                        "UPDATE log SET n = t.n FROM t WHERE log.id = t.id",
                        "TRUNCATE log");
            default ->
                "MERGE INTO t USING " + source + " AS u ON t.id = u.id "
                        + pick("", "WHEN MATCHED AND t.n > u.n THEN DELETE ")
                        + "WHEN MATCHED THEN UPDATE SET n = u.n, s = 'merged' "
                        + pick("", "WHEN NOT MATCHED AND n % 3 > 0 THEN INSERT (id, n) VALUES (id, n)")
                        + pick("", " WHEN NOT MATCHED BY SOURCE AND n = 3 THEN UPDATE SET d = -d") + returning;
        };
    }

    private String where() {
        return " WHERE "
                + pick(
                        "id = " + key(),
                        "id IN (" + key() + ", " + key() + ")",
                        "id > " + key(),
                        "n < " + random.nextInt(60),
                        "s LIKE '%3%'",
                        "id IN (SELECT id FROM log)");
    }

    private int key() {
        return random.nextInt(keys);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static List<String> outcome(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return List.of(String.valueOf(Math.max(0, statement.getUpdateCount())));
            }
            List<String> rows = new ArrayList<>();
            for (ResultSet result = statement.getResultSet(); result.next(); ) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getObject(column));
                }
                rows.add(row.toString());
            }
            rows.sort(null);
            return rows;
        } catch (SQLException e) {
            return List.of(
                    e instanceof SQLDataException || e.getMessage().contains("Constraint Error")
                            ? "error"
                            : e.getMessage());
        }
    }
}
