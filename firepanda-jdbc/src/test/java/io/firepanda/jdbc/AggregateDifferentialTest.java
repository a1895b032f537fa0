package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares aggregates with DuckDB by group, which updates their states, and over a moving frame, which merges them. */
class AggregateDifferentialTest {
    private static final String ROWS = """
            (SELECT i, i % 7 AS g, nullif(i * i % 23, 4) AS n, (i * 37 % 101)::INTEGER AS k, (n / 8 - 1)::DECIMAL(5, 2) AS d,
                sqrt(k) AS x, 'v' || k % 5 AS s, DATE '2024-01-30' + k AS day FROM range(90) r(i))""";

    private static Connection duck;
    private static Connection ours;

    @BeforeAll
    static void connect() throws SQLException {
        duck = DriverManager.getConnection("jdbc:duckdb:");
        ours = DriverManager.getConnection("jdbc:firepanda:");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duck.close();
        ours.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "first(n)",
                "last(s)",
                "any_value(n)",
                "list(n)",
                "string_agg(s, '-')",
                "arg_min(s, k)",
                "arg_max(n, k)",
                "arg_max_null(n, k)",
                "min(n, 3)",
                "arg_max(s, k, 2)",
                "bool_and(n > 0)",
                "bool_or(n > 15)",
                "bit_and(k | 8)",
                "bit_or(n)",
                "bit_xor(-n::HUGEINT)",
                "count_if(n > 5)",
                "product(x)",
                "fsum(x)",
                "favg(d)",
                "var_pop(x)",
                "var_samp(n)",
                "stddev_pop(d)",
                "stddev(x)",
                "sem(x)",
                "skewness(x)",
                "kurtosis(x)",
                "kurtosis_pop(k)",
                "covar_pop(x, n)",
                "covar_samp(x, n)",
                "corr(x, i)",
                "regr_slope(x, i)",
                "regr_intercept(x, i)",
                "regr_r2(x, i)",
                "regr_sxx(x, n)",
                "regr_avgy(x, n)",
                "median(n)",
                "median(d)",
                "median(s)",
                "median(day)",
                "quantile_disc(n, [0.1, 0.5, 0.9])",
                "quantile_cont(x, 0.3)",
                "quantile_cont(d, 0.25)",
                "mad(d)",
                "mad(x)",
                "mad(day)",
                "entropy(s)",
                "weighted_avg(n, k + 1)",
                "geomean(x + 1)"
            })
    void agreesWithDuckDb(String call) throws SQLException {
        compare("SELECT " + call + " FROM " + ROWS + " GROUP BY g ORDER BY g");
        compare("SELECT " + call + " FROM " + ROWS + " WHERE i < 0");
        if (!call.matches("(min|arg_max)\\(.*\\d\\)|weighted_avg.*|geomean.*")) {
            compare("SELECT " + call + " OVER (ORDER BY i ROWS BETWEEN 40 PRECEDING AND 5 FOLLOWING) FROM " + ROWS
                    + " ORDER BY i");
        }
    }

    private static void compare(String query) throws SQLException {
        List<String[]> expected = rows(duck, query);
        List<String[]> actual = rows(ours, query);
        assertThat(actual).hasSameSizeAs(expected);
        for (int row = 0; row < expected.size(); row++) {
            String[] wanted = expected.get(row);
            assertThat(actual.get(row)[0]).as(query).isEqualTo(wanted[0]);
            if (wanted[0].equals("DOUBLE") && wanted[1] != null) {
                double number = Double.parseDouble(wanted[1]);
                assertThat(Double.parseDouble(actual.get(row)[1]))
                        .as(query)
                        .isCloseTo(number, Offset.offset(1e-9 * Math.max(1, Math.abs(number))));
            } else {
                assertThat(actual.get(row)[1]).as(query).isEqualTo(wanted[1]);
            }
        }
    }

    private static List<String[]> rows(Connection connection, String query) throws SQLException {
        List<String[]> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT typeof(v), v::VARCHAR FROM (" + query + ") t(v)")) {
            while (result.next()) {
                rows.add(new String[] {result.getString(1), result.getString(2)});
            }
        }
        return rows;
    }
}
