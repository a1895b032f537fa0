package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Plans that fetch by row id, over frames of several chunks, against the plans that carry the columns. */
class RowFetchTest {
    @Test
    void fetchedColumnsAreThoseThatWouldHaveBeenCarried() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:firepanda:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE people AS SELECT i AS id, i * 7919 % 300007 AS score, 'p' || i AS name,"
                    + " nullif(i % 3, 0) AS team, [i, NULL] AS pair FROM range(300000) r(i)");
            statement.execute(
                    "CREATE TABLE visits AS SELECT i * 104729 % 400000 // 2 * 2 AS who, i FROM range(5000) r(i)");
            for (String sql : List.of(
                    "SELECT name, team, pair FROM people ORDER BY score LIMIT 3000",
                    "SELECT name, team, pair FROM visits LEFT JOIN people ON who = id ORDER BY i LIMIT 3000",
                    "SELECT id, name, sum(i) FROM visits LEFT JOIN people ON who = id GROUP BY ALL ORDER BY id")) {
                statement.execute("SET disabled_passes = 'all'");
                List<String> carried = rows(statement, sql);
                statement.execute("SET disabled_passes = ''");

                assertThat(rows(statement, "EXPLAIN " + sql).toString()).contains("FETCH(name");
                assertThat(rows(statement, sql)).as(sql).isEqualTo(carried);
            }
        }
    }

    private static List<String> rows(Statement statement, String sql) throws SQLException {
        List<String> cells = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    cells.add(result.getString(column));
                }
            }
        }
        return cells;
    }
}
