package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Transactions, batches, streamed results and the catalog's metadata, on two connections to one instance. */
class ConnectionsTest {
    private final Firepanda fp = Firepanda.builder().memoryLimit(20_000_000).open();
    private final Connection first = new FirepandaDataSource(fp).getConnection();
    private final Connection second = new FirepandaDataSource(fp).getConnection();

    @BeforeEach
    void createTable() {
        fp.execute(
                "CREATE SEQUENCE ids; CREATE TABLE t (id BIGINT PRIMARY KEY DEFAULT nextval('ids'), n INT UNIQUE, moment TIMESTAMPTZ)");
    }

    @AfterEach
    void close() {
        fp.close();
    }

    private static List<String> column(ResultSet rows, String name) throws SQLException {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
            values.add(rows.getString(name));
        }
        return values;
    }

    private static List<String> values(Connection connection) throws SQLException {
        return column(connection.createStatement().executeQuery("FROM t"), "n");
    }

    @Test
    void aResultThatOutlivesTheInstanceSaysThatItsConnectionIsClosed() throws SQLException {
        ResultSet rows = first.createStatement().executeQuery("FROM range(10)");
        fp.close();
        assertThatThrownBy(rows::next)
                .isInstanceOfSatisfying(
                        SQLNonTransientConnectionException.class,
                        error -> assertThat(error.getSQLState()).isEqualTo("08003"));
    }

    @Test
    void aTransactionBelongsToItsConnection() throws SQLException {
        assertThatThrownBy(first::commit).hasFieldOrPropertyWithValue("SQLState", "25000");
        first.setAutoCommit(false);
        second.setAutoCommit(false);
        first.createStatement().execute("INSERT INTO t (n) VALUES (1)");
        assertThat(values(second)).isEmpty();
        first.commit();
        assertThat(values(second)).isEmpty();
        second.createStatement().execute("INSERT INTO t (n) VALUES (1), (2)");
        assertThatThrownBy(second::commit)
                .isInstanceOf(SQLTransactionRollbackException.class)
                .hasFieldOrPropertyWithValue("SQLState", "40001");
        second.createStatement().execute("INSERT INTO t (n) VALUES (3)");
        second.setAutoCommit(true);
        first.createStatement().execute("DELETE FROM t");
        first.close();
        assertThat(values(second)).containsExactly("1", "3");
        assertThatThrownBy(() -> second.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE))
                .hasMessageContaining("SERIALIZABLE");
    }

    @Test
    void aBatchKeepsTheRowsBeforeOneThatFails() throws SQLException {
        PreparedStatement insert =
                first.prepareStatement("INSERT INTO t (n, moment) VALUES (?, ?)", Statement.RETURN_GENERATED_KEYS);
        Timestamp moment = Timestamp.from(Instant.parse("2024-06-01T12:00:00Z"));
        for (Object n : List.of(1, "2", 3.4)) {
            insert.setObject(1, n);
            insert.setTimestamp(2, moment, Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo")));
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).containsExactly(1, 1, 1);
        assertThat(column(insert.getGeneratedKeys(), "id")).containsExactly("1", "2", "3");
        for (int n : new int[] {4, 5, 6, 2, 7}) {
            insert.setInt(1, n);
            insert.addBatch();
        }
        assertThatThrownBy(insert::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        e -> assertThat(e.getUpdateCounts()).containsExactly(1, 1, 1));
        assertThat(values(second)).containsExactly("1", "2", "3", "4", "5", "6");
        assertThat(column(first.createStatement().executeQuery("SELECT DISTINCT moment FROM t"), "moment"))
                .containsExactly("2024-06-01 12:00:00+00");
    }

    @Test
    void aResultLargerThanTheLimitStreams() throws SQLException {
        Statement statement = first.createStatement();
        String sql = "SELECT range * 4000000000 AS n FROM range(5000000)";
        assertThatThrownBy(() -> statement.executeQuery(sql)).hasFieldOrPropertyWithValue("SQLState", "53200");
        statement.setFetchSize(100);
        assertThatThrownBy(() -> statement.executeQuery("FROM nowhere")).isInstanceOf(SQLSyntaxErrorException.class);
        ResultSet rows = statement.executeQuery(sql);
        long inOrder = 0;
        while (rows.next() && rows.getLong(1) == inOrder * 4_000_000_000L) {
            inOrder++;
        }
        assertThat(inOrder).isEqualTo(5_000_000);
        assertThat(rows.isAfterLast()).isTrue();
        assertThat(statement.executeQuery(sql + " WHERE false").getMetaData().getColumnLabel(1))
                .isEqualTo("n");
        statement.executeQuery(sql).next();
        statement.close();
        assertThat(fp.memoryInUse()).isLessThan(10_000);
    }

    @Test
    void aStreamsTimeoutDoesNotCountItsReadersTime() throws SQLException, InterruptedException {
        Statement statement = first.createStatement();
        statement.setFetchSize(1);
        statement.setQueryTimeout(1);
        ResultSet rows = statement.executeQuery("FROM range(20000)");
        Thread.sleep(1200);
        assertThat(column(rows, "range")).hasSize(20_000);
        assertThatThrownBy(() -> statement.executeQuery("SELECT sum(range % 7) FROM range(1000000000000000)"))
                .isInstanceOf(SQLTimeoutException.class);
    }

    @Test
    void maxRowsLimitsTheWork() throws SQLException {
        Statement statement = first.createStatement();
        statement.setMaxRows(2);
        assertThat(column(statement.executeQuery("FROM range(1000000000000000)"), "range"))
                .containsExactly("0", "1");
    }

    @Test
    void metadataListsSchemasKeysTypesAndFunctions() throws SQLException {
        first.createStatement()
                .execute(
                        "ATTACH ':memory:' AS other; CREATE SCHEMA other.s; CREATE TABLE other.s.t (a INT); CREATE INDEX by_moment ON t (moment); CREATE MACRO abs2(x) AS x");
        DatabaseMetaData metadata = first.getMetaData();
        assertThat(column(metadata.getCatalogs(), "TABLE_CAT")).containsExactly("memory", "other");
        assertThat(column(metadata.getSchemas("other", null), "TABLE_SCHEM")).containsExactly("main", "s");
        assertThat(column(metadata.getTables(null, null, "t", new String[] {"BASE TABLE"}), "TABLE_SCHEM"))
                .containsExactly("main", "s");
        assertThat(column(metadata.getColumns("memory", null, "t", null), "IS_AUTOINCREMENT"))
                .containsExactly("YES", "NO", "NO");
        assertThat(column(metadata.getIndexInfo("memory", "main", "t", false, true), "INDEX_NAME"))
                .containsExactly("t_id_pkey", "t_n_key", "by_moment");
        assertThat(column(metadata.getImportedKeys(null, null, "t"), "FK_NAME")).isEmpty();
        assertThat(column(metadata.getTypeInfo(), "TYPE_NAME")).contains("BIGINT", "DECIMAL", "UUID");
        assertThat(column(metadata.getFunctions(null, null, "abs%"), "FUNCTION_NAME"))
                .containsExactly("abs2", "abs");
        first.setCatalog("other");
        first.setSchema("s");
        assertThat(first.prepareStatement("SELECT a, ?::DATE FROM t")
                        .getMetaData()
                        .getColumnTypeName(2))
                .isEqualTo("DATE");
        assertThat(second.prepareStatement("DELETE FROM t RETURNING n")
                        .getMetaData()
                        .getColumnLabel(1))
                .isEqualTo("n");
        assertThat(second.getSchema()).isEqualTo("main");
    }

    @Test
    void streamsArraysAndStructsGoInAndOut() throws SQLException, IOException {
        try (Connection own = DriverManager.getConnection("jdbc:firepanda::memory:")) {
            PreparedStatement query = own.prepareStatement("SELECT ?, ?, ?, ?, '2024-02-29 10:00:00', -2.9");
            query.setBinaryStream(1, new ByteArrayInputStream(new byte[] {1, 2, 3}), 2);
            query.setCharacterStream(2, new StringReader("42"));
            query.setArray(3, own.createArrayOf("SMALLINT", new Object[] {1L, "2", null}));
            query.setObject(4, own.createStruct("STRUCT(a DATE, b VARCHAR)", new Object[] {"2024-01-01", 5}));
            ResultSet row = query.executeQuery();
            row.next();
            assertThat(row.getBlob(1).getBytes(1, 2)).containsExactly(1, 2);
            assertThat(row.getCharacterStream(2).read()).isEqualTo('4');
            assertThat(row.getObject(2, Integer.class)).isEqualTo(42);
            assertThat(row.getArray(3).getBaseTypeName()).isEqualTo("SMALLINT");
            assertThat(column(row.getArray(3).getResultSet(2, 5), "VALUE")).containsExactly("2", null);
            assertThat(row.getString(4)).isEqualTo("{'a': 2024-01-01, 'b': 5}");
            assertThat(row.getTimestamp(5)).isEqualTo(Timestamp.valueOf("2024-02-29 10:00:00"));
            assertThat(row.getLong(6)).isEqualTo(-2);
            assertThatThrownBy(() -> row.getDate(2)).isInstanceOf(SQLDataException.class);
        }
    }
}
