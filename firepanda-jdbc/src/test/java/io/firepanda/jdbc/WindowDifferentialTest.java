package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares with DuckDB the window functions that search or interpolate, over seeded tables and frames. */
class WindowDifferentialTest {
    private static final int ROWS = 150;

    private static final List<String> FRAMES_WITH_THE_ROW = List.of(
            "",
            "ROWS BETWEEN 40 PRECEDING AND 3 FOLLOWING",
            "ROWS BETWEEN id % 50 PRECEDING AND id % 7 FOLLOWING",
            "RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING");
    private static final List<String> OTHER_FRAMES = List.of(
            "ROWS BETWEEN 2 FOLLOWING AND 60 FOLLOWING",
            "ROWS BETWEEN 70 PRECEDING AND 5 PRECEDING",
            "ROWS BETWEEN 30 PRECEDING AND 30 FOLLOWING EXCLUDE CURRENT ROW",
            "ROWS BETWEEN 30 PRECEDING AND 30 FOLLOWING EXCLUDE TIES");

    @Test
    void quantilesAndDistinctCountsOverMovingFrames() throws SQLException {
        List<String> calls = List.of(
                "median(x)",
                "median(x::VARCHAR)",
                "quantile_cont(x, [0, 0.25, 1])",
                "quantile_disc(x, 0.3) FILTER (k > 2)",
                "count(DISTINCT x)",
                "count(DISTINCT x::VARCHAR) FILTER (k > 2)");
        compare(calls, FRAMES_WITH_THE_ROW);
        compare(calls, OTHER_FRAMES);
    }

    @Test
    void orderAmongTheArguments() throws SQLException {
        List<String> picks = List.of(
                "first_value(x ORDER BY k DESC, id)",
                "last_value(x ORDER BY k, id IGNORE NULLS)",
                "nth_value(x, 3 ORDER BY k NULLS FIRST, id)");
        compare(picks, FRAMES_WITH_THE_ROW);
        compare(picks, OTHER_FRAMES);
        compare(
                List.of(
                        "row_number(ORDER BY k, id)",
                        "rank(ORDER BY k DESC)",
                        "percent_rank(ORDER BY k)",
                        "cume_dist(ORDER BY k)",
                        "ntile(4 ORDER BY k, id)",
                        "lead(x, 2, -1 ORDER BY k, id)",
                        "lag(x ORDER BY k DESC, id)"),
                FRAMES_WITH_THE_ROW);
    }

    @Test
    void fillOfEachType() throws SQLException {
        compare(
                Stream.of(
                                "x",
                                "x::HUGEINT",
                                "x::DECIMAL(9,2)",
                                "x::DECIMAL(30,1)",
                                "DATE '2024-01-01' + x",
                                "to_timestamp(1700000000 + x)")
                        .flatMap(value ->
                                Stream.of("fill(" + value + ")", "fill(" + value + " ORDER BY id * 37 % 151 DESC)"))
                        .toList(),
                List.of(""));
    }

    @Test
    void tiesAmongTheFirstValuesByKey() throws SQLException {
        assertSame(List.of("SELECT g, arg_max(id, k, 9 ORDER BY id)::VARCHAR, arg_min(id, k, 20 ORDER BY id)::VARCHAR"
                + " FROM t GROUP BY g ORDER BY g"));
    }

    private static void compare(List<String> calls, List<String> frames) throws SQLException {
        assertSame(calls.stream()
                .flatMap(call -> frames.stream()
                        .map(frame -> "SELECT (" + call + " OVER (PARTITION BY g ORDER BY id " + frame
                                + "))::VARCHAR FROM t ORDER BY id"))
                .toList());
    }

    private static void assertSame(List<String> queries) throws SQLException {
        try (Connection duck = load("jdbc:duckdb:");
                Connection ours = load("jdbc:firepanda:")) {
            for (String sql : queries) {
                assertThat(rows(ours, sql)).as(sql).isEqualTo(rows(duck, sql));
            }
        }
    }

    private static Connection load(String url) throws SQLException {
        Random random = new Random(1);
        String rows = IntStream.range(0, ROWS)
                .mapToObj(id -> "(" + id + ", " + (random.nextInt(8) == 0 ? 1 : 0) + ", "
                        + (random.nextInt(9) == 0 ? "NULL" : String.valueOf(random.nextInt(8))) + ", "
                        + (random.nextInt(3) == 0 ? "NULL" : String.valueOf(random.nextInt(40) - 20)) + ")")
                .collect(Collectors.joining(", "));
        Connection connection = DriverManager.getConnection(url);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'");
            statement.execute("CREATE TABLE t AS FROM (VALUES " + rows + ") v(id, g, k, x)");
        }
        return connection;
    }

    private static List<String> rows(Connection connection, String sql) throws SQLException {
        List<String> fields = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    fields.add(result.getString(column));
                }
            }
        }
        return fields;
    }
}
