package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs generated queries here and in DuckDB, and collects those that differ in a column's name, its type, a value, or
 * whether they raise. A query that we refuse by name is not compared. Closing it fails the test if any differed.
 */
final class Differential implements AutoCloseable {
    /** {@code -Dseed=N} draws other cases. */
    static final long SEED = Long.getLong("seed", 1);

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(e[+-]\\d+)?");

    private enum Outcome {
        ROWS,
        ERROR,
        REFUSAL,
        FAULT
    }

    /** The lines are the header and the rows, or the message of a failure. */
    private record Answer(Outcome outcome, List<String> lines) {}

    private final Connection ours = DriverManager.getConnection("jdbc:firepanda:");
    private final List<String> disagreements = new ArrayList<>();
    private final List<Pattern> needlessErrors;
    private Connection duck = oracle();
    private List<String> setUp = List.of();
    private int answered;
    private int raised;
    private int skipped;

    /** Takes patterns for the messages with which DuckDB refuses what we answer on purpose. */
    Differential(String... needlessErrors) throws SQLException {
        this.needlessErrors = Stream.of(needlessErrors).map(Pattern::compile).toList();
    }

    /** How many cases a test draws: {@code -Dcases=N}, or else few enough for every build. */
    static int cases(int inEveryBuild) {
        return Integer.getInteger("cases", inEveryBuild);
    }

    private static Connection oracle() throws SQLException {
        Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        execute(duck, List.of("SET TimeZone = 'UTC'", "SET threads = 1", "PRAGMA disable_optimizer"));
        return duck;
    }

    private static void execute(Connection connection, List<String> statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Creates or replaces all the tables that the next queries read. */
    void setUp(String... statements) throws SQLException {
        setUp = List.of(statements);
        execute(duck, setUp);
        execute(ours, setUp);
    }

    /** Compares an expression by its text, so that the drivers' own conversions play no part. */
    void compareValue(String expression) throws SQLException {
        compare("SELECT typeof(v) AS type, v::VARCHAR AS text FROM (SELECT " + expression + ") q(v)");
    }

    /** Compares an expression on each row that a FROM clause and its followers give, in the order of a key. */
    void compareValues(String expression, String key, String clauses) throws SQLException {
        compare("SELECT typeof(v) AS type, v::VARCHAR AS text, place FROM (SELECT " + expression + ", " + key + " "
                + clauses + ") q(v, place) ORDER BY place");
    }

    /** Compares a query's rows, in any order. */
    void compare(String sql) throws SQLException {
        Answer expected = answer(duck, sql);
        Answer actual = answer(ours, sql);
        if (expected.outcome() == Outcome.FAULT) {
            // DuckDB has no answer here, and refuses all further work in this database.
            duck.close();
            duck = oracle();
            execute(duck, setUp);
        }
        if (actual.outcome() == Outcome.FAULT) {
            disagree(sql, actual.lines(), "no fault");
        } else if (expected.outcome() == Outcome.FAULT || actual.outcome() == Outcome.REFUSAL) {
            skipped++;
        } else if (expected.outcome() != Outcome.ROWS && actual.outcome() == Outcome.ERROR) {
            raised++;
        } else if (expected.outcome() != Outcome.ROWS
                && needlessErrors.stream()
                        .anyMatch(
                                error -> error.matcher(expected.lines().get(0)).find())) {
            skipped++;
        } else if (expected.outcome() != actual.outcome()
                || expected.lines().size() != actual.lines().size()) {
            disagree(sql, actual, expected);
        } else {
            compareLines(sql, expected.lines(), actual.lines());
        }
    }

    private void compareLines(String sql, List<String> expected, List<String> actual) {
        for (int line = 0; line < expected.size(); line++) {
            if (!agree(expected.get(line), actual.get(line))) {
                disagree(sql, actual.get(line), expected.get(line));
                return;
            }
        }
        answered++;
    }

    private void disagree(String sql, Object actual, Object expected) {
        disagreements.add(String.format(Locale.ROOT, "%s gives %.300s instead of %.300s", sql, actual, expected)
                .replace('\n', ' '));
    }

    private static Answer answer(Connection connection, String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            ResultSetMetaData columns = result.getMetaData();
            List<String> lines = new ArrayList<>();
            while (result.next()) {
                List<String> fields = new ArrayList<>();
                for (int column = 1; column <= columns.getColumnCount(); column++) {
                    fields.add(result.getString(column));
                }
                lines.add(String.join(" | ", fields));
            }
            if (!sql.endsWith("ORDER BY place")) {
                lines.sort(null);
            }
            List<String> header = new ArrayList<>();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                header.add(columns.getColumnLabel(column) + " " + columns.getColumnTypeName(column));
            }
            lines.add(0, String.join(" | ", header));
            return new Answer(Outcome.ROWS, lines);
        } catch (SQLFeatureNotSupportedException e) {
            return new Answer(Outcome.REFUSAL, List.of(e.getMessage()));
        } catch (SQLException e) {
            boolean isFault = "XX000".equals(e.getSQLState()) || e.getMessage().contains("INTERNAL Error");
            return new Answer(isFault ? Outcome.FAULT : Outcome.ERROR, List.of(e.getMessage()));
        }
    }

    /** Floating-point results differ in their last digits, and in the sign of a NaN. */
    private static boolean agree(String expected, String actual) {
        if (expected.equals(actual) || !(expected.startsWith("FLOAT") || expected.startsWith("DOUBLE"))) {
            return expected.equals(actual);
        }
        double tolerance = expected.startsWith("FLOAT") ? 1e-6 : 1e-9;
        Matcher wanted = NUMBER.matcher(expected);
        Matcher found = NUMBER.matcher(actual);
        while (wanted.find() && found.find()) {
            double number = Double.parseDouble(wanted.group());
            if (Math.abs(number - Double.parseDouble(found.group())) > tolerance * Math.max(1, Math.abs(number))) {
                return false;
            }
        }
        return wanted.replaceAll("0")
                .replace("-nan", "nan")
                .equals(found.replaceAll("0").replace("-nan", "nan"));
    }

    @Override
    public void close() throws SQLException {
        duck.close();
        ours.close();
        String tally = answered + " answered alike, " + raised + " raised in both, " + skipped + " not compared, "
                + disagreements.size() + " differed";
        if (Integer.getInteger("cases") != null) {
            System.out.println(tally);
        }
        assertThat(String.join("\n", disagreements)).as(tally).isEmpty();
        assertThat(answered)
                .as("a generator must mostly write queries that run: " + tally)
                .isGreaterThan(skipped + raised / 2);
    }
}
