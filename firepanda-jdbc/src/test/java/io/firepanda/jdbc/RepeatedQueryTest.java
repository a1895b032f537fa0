package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A query that runs again may reuse its plan, and must still see all that has changed. */
class RepeatedQueryTest {
    private final Connection connection = DriverManager.getConnection("jdbc:firepanda:");
    private final Statement statement = connection.createStatement();

    RepeatedQueryTest() throws SQLException {}

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    private String value(String sql) throws SQLException {
        try (ResultSet result = statement.executeQuery(sql)) {
            result.next();
            return result.getString(1);
        }
    }

    @Test
    void itSeesNewRowsTablesAndSettings() throws SQLException {
        String sql = "SELECT count(*) || ' ' || max(t)::VARCHAR FROM events";
        statement.execute("CREATE TABLE events AS SELECT TIMESTAMPTZ '2030-01-01 12:00:00Z' AS t");
        assertThat(List.of(value(sql), value(sql))).containsOnly("1 2030-01-01 12:00:00+00");
        statement.execute("INSERT INTO events FROM events");
        assertThat(value(sql)).isEqualTo("2 2030-01-01 12:00:00+00");
        statement.execute("SET timezone = 'Asia/Tokyo'");
        assertThat(value(sql)).isEqualTo("2 2030-01-01 21:00:00+09");
        statement.execute("DROP TABLE events");
        assertThatThrownBy(() -> value(sql)).hasMessageContaining("There is no table named");
        statement.execute("CREATE VIEW events AS SELECT 7 AS t");
        assertThat(value(sql)).isEqualTo("1 7");
    }

    @Test
    void itSeesTheClockAndNewRandomNumbers() throws SQLException {
        for (String sql :
                List.of("SELECT epoch_us(now())", "SELECT random()", "SELECT epoch_us(current_localtimestamp())")) {
            assertThat(List.of(value(sql), value(sql), value(sql))).doesNotHaveDuplicates();
        }
    }

    @Test
    void itSeesItsParameters() throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement("SELECT ?::VARCHAR")) {
            for (Object parameter : List.of(0.0, -0.0, 1, "1.0", 0.0)) {
                prepared.setObject(1, parameter);
                ResultSet result = prepared.executeQuery();
                result.next();
                assertThat(result.getString(1)).isEqualTo(parameter.toString());
            }
        }
    }
}
