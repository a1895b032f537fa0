package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Frames written to the tables of other databases. */
class WriteJdbcTest {
    private static final String DUCKDB = "jdbc:duckdb:";
    private static final String SQLITE = "jdbc:sqlite::memory:";

    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    private DataFrame read(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            return fp.fromResultSet(rows);
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void aNewTableKeepsEachScalarTypeAndItsNulls() throws SQLException {
        LazyFrame frame = fp.query("""
                SELECT true AS b, 1::SMALLINT AS s, 2 AS i, 3::BIGINT AS l, 1.25 AS m, 0.1::FLOAT AS f, 0.1::DOUBLE AS d, 'é' AS v,
                    'x'::BLOB AS bytes, DATE '2026-01-02' AS day, TIME '01:02:03.000004' AS t,
                    TIMESTAMP '2026-03-29 02:30:00.000001' AS ts, TIMESTAMPTZ '2026-01-02 03:04:05+02' AS tz
                UNION ALL BY NAME SELECT NULL::BOOLEAN AS b""");
        try (Connection connection = DriverManager.getConnection(DUCKDB)) {
            assertThat(frame.writeJdbc(connection, "all_types")).isEqualTo(2);
            FrameComparison.exact().assertEqual(frame, read(connection, "FROM all_types"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {DUCKDB, SQLITE})
    void namesAndValuesStayText(String url) throws SQLException {
        DataFrame frame = fp.newFrame()
                .column("a\" b, c", List.of("it's; -- ?"))
                .column("select", List.of("\""))
                .build();
        try (Connection connection = DriverManager.getConnection(url)) {
            frame.writeJdbc(connection, "my.\"table\"; --");
            frame.writeJdbc(connection, "my.\"table\"; --");
            FrameComparison.exact()
                    .assertEqual(frame.concat(frame), read(connection, "SELECT * FROM \"my.\"\"table\"\"; --\""));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {DUCKDB, SQLITE})
    void rowsAreAddedByNameInBatches(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            execute(connection, "CREATE TABLE Orders (note TEXT DEFAULT 'none', order_id BIGINT)");
            LazyFrame ids = fp.range(0, 25).rename("range", "orderId");
            assertThat(ids.writeJdbc(
                            connection, "orders", JdbcOptions.defaults().batchSize(10)))
                    .isEqualTo(25);
            assertThat(read(connection, "SELECT count(*), sum(order_id), min(note) FROM orders")
                            .row(0))
                    .hasToString("[25, 300, none]");
            assertThatThrownBy(() -> fp.range(0, 1).writeJdbc(connection, "orders"))
                    .isInstanceOf(BindingException.class)
                    .hasMessageContaining("\"range\"");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {DUCKDB, SQLITE})
    void aFailureOnEitherSideWritesNothing(String url) throws SQLException {
        JdbcOptions small = JdbcOptions.defaults().batchSize(2);
        try (Connection connection = DriverManager.getConnection(url)) {
            execute(connection, "CREATE TABLE t (id INTEGER PRIMARY KEY)");
            assertThatThrownBy(() ->
                            fp.query("SELECT range % 5 AS id FROM range(6)").writeJdbc(connection, "t", small))
                    .isInstanceOf(DataException.class)
                    .hasCauseInstanceOf(SQLException.class);
            assertThatThrownBy(
                            () -> fp.query("SELECT if(range < 2100, range::VARCHAR, 'x')::INT AS id FROM range(2200)")
                                    .writeJdbc(connection, "t"))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("'x'");
            assertThat(connection.getAutoCommit()).isTrue();
            assertThat(read(connection, "SELECT id FROM t").rowCount()).isZero();
        }
    }

    @Test
    void theCallersTransactionIsLeftOpen() throws SQLException {
        try (Connection connection = DriverManager.getConnection(SQLITE)) {
            assertThat(fp.range(0, 0).writeJdbc(connection, "t")).isZero();
            connection.setAutoCommit(false);
            fp.range(0, 3).writeJdbc(connection, "t");
            assertThat(read(connection, "SELECT * FROM t").rowCount()).isEqualTo(3);
            connection.rollback();
            assertThat(read(connection, "SELECT * FROM t").rowCount()).isZero();
        }
    }

    @Test
    void aTableIsLookedForInOneSchema() throws SQLException {
        try (Connection connection = DriverManager.getConnection(DUCKDB)) {
            execute(connection, "CREATE SCHEMA archive");
            fp.range(0, 3).writeJdbc(connection, "t", JdbcOptions.defaults().schema("archive"));
            assertThat(read(connection, "FROM archive.t").rowCount()).isEqualTo(3);
            assertThatThrownBy(() -> fp.range(0, 3)
                            .writeJdbc(connection, "t", JdbcOptions.defaults().createTable(false)))
                    .isInstanceOf(BindingException.class)
                    .hasMessageContaining("no table \"t\"");
            assertThatThrownBy(() -> fp.query("SELECT [1] AS l").writeJdbc(connection, "t"))
                    .isInstanceOf(UnsupportedFeatureException.class)
                    .hasMessageContaining("\"l\"");
        }
    }
}
