package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DriverTest {
    private static final String ENDLESS =
            "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n FROM t) SELECT count(*) FROM t";

    private Connection connection;
    private Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:firepanda:?threads=2&memory_limit=1GB");
        statement = connection.createStatement();
        statement.execute(
                "CREATE TABLE item (id INTEGER PRIMARY KEY, name VARCHAR, price DECIMAL(9,2), added DATE); CREATE VIEW cheap AS FROM item WHERE price < 5");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    private static List<String> strings(ResultSet result, String column) throws SQLException {
        List<String> values = new ArrayList<>();
        while (result.next()) {
            values.add(result.getString(column));
        }
        return values;
    }

    private static void assertFilesAreRefused(String url, Properties properties) throws SQLException {
        try (Connection locked = DriverManager.getConnection(url, properties)) {
            assertThatThrownBy(() -> locked.createStatement().execute("FROM 'absent.csv'"))
                    .hasMessageContaining("File access is turned off");
        }
    }

    @Test
    void settingsComeFromTheUrlThenThePropertiesThenTheirDefaults() throws SQLException {
        Properties defaults = new Properties();
        defaults.setProperty("file_access", "false");
        defaults.setProperty("application.name", "reports");
        Properties properties = new Properties(new Properties(defaults));
        assertFilesAreRefused("jdbc:firepanda:", properties);

        defaults.setProperty("file_access", "true");
        properties.put("FILE_ACCESS", false);
        assertFilesAreRefused("jdbc:firepanda:", properties);

        properties.put("FILE_ACCESS", true);
        assertFilesAreRefused("jdbc:firepanda:?file_access=false", properties);
    }

    @Test
    void aDefaultThatPropertiesCannotGiveIsRefused() {
        Properties defaults = new Properties();
        defaults.put("file_access", false);
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:firepanda:", new Properties(defaults)))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("file_access must be a String");
    }

    @Test
    void objectsAreOfTheClassesThatJdbcSpecifies() throws SQLException {
        ResultSet result = statement.executeQuery(
                "SELECT 1::TINYINT, 2::BIGINT, 1.50, DATE '2026-03-01', TIMESTAMP '2026-03-01 10:00:00.5', [1, NULL], NULL::INTEGER");
        assertThat(result.next()).isTrue();
        List<Object> objects = new ArrayList<>();
        for (int column = 1; column <= 5; column++) {
            objects.add(result.getObject(column));
            assertThat(result.getObject(column).getClass().getName())
                    .isEqualTo(result.getMetaData().getColumnClassName(column));
        }
        assertThat(objects)
                .containsExactly(
                        1,
                        2L,
                        new BigDecimal("1.50"),
                        Date.valueOf("2026-03-01"),
                        Timestamp.valueOf("2026-03-01 10:00:00.5"));
        assertThat(result.getObject(4, LocalDate.class)).isEqualTo(LocalDate.of(2026, 3, 1));
        assertThat((Object[]) result.getArray(6).getArray()).containsExactly(1, null);
        assertThat(result.getInt(7)).isZero();
        assertThat(result.wasNull()).isTrue();
        assertThat(result.getMetaData().getColumnTypeName(3)).isEqualTo("DECIMAL(3,2)");
        assertThat(result.getInt(3)).isEqualTo(1);
        assertThatThrownBy(() -> result.getObject(3, Integer.class))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("1.50");
        assertThat(result.next()).isFalse();
    }

    @Test
    void aResultOfManyChunksComesWhole() throws SQLException {
        ResultSet result = statement.executeQuery("FROM range(300000)");
        long next = 0;
        while (result.next() && result.getLong(1) == next) {
            next++;
        }
        assertThat(next).isEqualTo(300_000);
    }

    @Test
    void aBatchStopsAtTheRowThatBreaksAConstraint() throws SQLException {
        PreparedStatement insert = connection.prepareStatement("INSERT INTO item VALUES (?, ?, ?, ?)");
        for (int id : new int[] {1, 2, 1}) {
            insert.setInt(1, id);
            insert.setString(2, "it's " + id);
            insert.setBigDecimal(3, BigDecimal.valueOf(3L * id));
            insert.setNull(4, Types.DATE);
            insert.addBatch();
        }
        assertThatThrownBy(insert::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        e -> assertThat(e.getUpdateCounts()).containsExactly(1, 1));
        assertThat(strings(statement.executeQuery("FROM cheap"), "name")).containsExactly("it's 1");
    }

    @Test
    void metadataListsTablesAndColumns() throws SQLException {
        assertThat(strings(connection.getMetaData().getTables(null, null, "%", null), "TABLE_NAME"))
                .containsExactly("item", "cheap");
        assertThat(strings(connection.getMetaData().getColumns(null, "main", "it_m", null), "TYPE_NAME"))
                .containsExactly("INTEGER", "VARCHAR", "DECIMAL(9,2)", "DATE");
        assertThat(strings(connection.getMetaData().getPrimaryKeys(null, null, "item"), "COLUMN_NAME"))
                .containsExactly("id");
        assertThat(strings(statement.executeQuery("SHOW TABLES"), "name")).containsExactly("cheap", "item");
        assertThat(strings(statement.executeQuery("DESCRIBE item"), "column_name"))
                .containsExactly("id", "name", "price", "added");
        assertThat(strings(statement.executeQuery("SUMMARIZE FROM range(5)"), "max"))
                .containsExactly("4");
    }

    @Test
    void errorsHaveTheirStandardStates() {
        Map.of("SELEC", "42601", "FROM nowhere", "42000", "SELECT 1 // 0", "22000", "LOAD spatial", "0A000")
                .forEach((sql, state) -> assertThatThrownBy(() -> statement.execute(sql))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                e -> assertThat(e.getSQLState()).isEqualTo(state)));
        assertThatThrownBy(() -> connection.setSavepoint()).isInstanceOf(SQLFeatureNotSupportedException.class);
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:firepanda:data.db"))
                .isInstanceOf(SQLFeatureNotSupportedException.class);
    }

    @Test
    void aTimeoutAndACancelEachStopAQuery() throws SQLException {
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.execute(ENDLESS)).hasMessageContaining("timeout");
        statement.setQueryTimeout(0);
        ScheduledExecutorService canceller = Executors.newSingleThreadScheduledExecutor();
        canceller.scheduleAtFixedRate(this::cancel, 0, 20, TimeUnit.MILLISECONDS);
        assertThatThrownBy(() -> statement.execute(ENDLESS))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
        canceller.shutdownNow();
    }

    private void cancel() {
        try {
            statement.cancel();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void aDataSourceSharesAnInstanceAndLeavesItOpen() throws SQLException {
        try (Firepanda fp = Firepanda.open()) {
            fp.register("numbers", fp.range(0, 3));
            try (Connection shared = new FirepandaDataSource(fp).getConnection()) {
                assertThat(shared.createStatement().executeUpdate("CREATE TABLE kept AS FROM numbers"))
                        .isEqualTo(3);
            }
            assertThat(fp.table("kept").collect().rowCount()).isEqualTo(3);
        }
    }
}
