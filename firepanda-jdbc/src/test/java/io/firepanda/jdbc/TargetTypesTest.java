package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code setObject} with a SQL type. */
class TargetTypesTest {
    private Connection connection;
    private PreparedStatement statement;

    @BeforeEach
    void open() throws SQLException {
        connection = DriverManager.getConnection("jdbc:firepanda:?TimeZone=UTC");
        statement = connection.prepareStatement("SELECT ?");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    private static String answer(PreparedStatement query) throws SQLException {
        try (ResultSet rows = query.executeQuery()) {
            rows.next();
            return rows.getMetaData().getColumnTypeName(1) + " " + rows.getString(1);
        }
    }

    private String as(Object value, JDBCType type) throws SQLException {
        statement.setObject(1, value, type.getVendorTypeNumber());
        String byCode = answer(statement);
        statement.clearParameters();
        statement.setObject(1, value, type);
        assertThat(answer(statement)).isEqualTo(byCode);
        return byCode;
    }

    private String scaled(Object value, int scale) throws SQLException {
        statement.setObject(1, value, Types.DECIMAL, scale);
        String byCode = answer(statement);
        statement.clearParameters();
        statement.setObject(1, value, JDBCType.NUMERIC, scale);
        assertThat(answer(statement)).isEqualTo(byCode);
        return byCode;
    }

    @Test
    void aConversionIsDuckDbsCast() throws SQLException {
        Map<JDBCType, String> types = Map.of(
                JDBCType.BIT, "BOOLEAN",
                JDBCType.TINYINT, "TINYINT",
                JDBCType.SMALLINT, "SMALLINT",
                JDBCType.INTEGER, "INTEGER",
                JDBCType.BIGINT, "BIGINT",
                JDBCType.REAL, "FLOAT",
                JDBCType.DOUBLE, "DOUBLE",
                JDBCType.NVARCHAR, "VARCHAR",
                JDBCType.DATE, "DATE",
                JDBCType.TIMESTAMP, "TIMESTAMP");
        List<Object> values = List.of(
                "12",
                "1.7",
                "x",
                "true",
                "2026-01-02",
                300,
                1L << 40,
                1.5,
                0.25f,
                true,
                new BigDecimal("2.5"),
                LocalDate.of(2026, 1, 2),
                Timestamp.valueOf("2026-01-02 03:04:05"));
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            for (Map.Entry<JDBCType, String> type : types.entrySet()) {
                for (Object value : values) {
                    String expected;
                    try (PreparedStatement cast = duck.prepareStatement(
                            "SELECT CAST(v AS " + type.getValue() + ")::VARCHAR FROM (SELECT ? AS v)")) {
                        cast.setObject(1, value);
                        expected = answer(cast).replaceFirst("VARCHAR", type.getValue());
                    } catch (SQLException refused) {
                        assertThatThrownBy(() -> as(value, type.getKey()), "%s as %s", value, type)
                                .isInstanceOf(SQLDataException.class);
                        continue;
                    }
                    assertThat(as(value, type.getKey()))
                            .as("%s as %s", value, type)
                            .isEqualTo(expected);
                }
            }
        }
    }

    @Test
    void aDecimalKeepsItsDigitsUnlessAScaleIsGiven() throws SQLException {
        assertThat(as(0.1f, JDBCType.DECIMAL)).isEqualTo("DECIMAL(2,1) 0.1");
        assertThat(as(" 12.50 ", JDBCType.NUMERIC)).isEqualTo("DECIMAL(4,2) 12.50");
        assertThat(as(true, JDBCType.DECIMAL)).isEqualTo("DECIMAL(1,0) 1");
        assertThat(scaled(1.005, 2)).isEqualTo("DECIMAL(3,2) 1.01");
        assertThat(scaled(new BigDecimal("-9.95"), 1)).isEqualTo("DECIMAL(3,1) -10.0");
        assertThat(scaled(7, 2)).isEqualTo("DECIMAL(3,2) 7.00");
        assertThat(scaled(0.005, 2)).isEqualTo("DECIMAL(3,2) 0.01");
        assertThat(scaled("1e-999999999", 2)).isEqualTo("DECIMAL(3,2) 0.00");
        for (Object value : List.of(Double.NaN, "x", "1e999999999", 1e37, new byte[] {'1'}, LocalDate.EPOCH)) {
            assertThatThrownBy(() -> scaled(value, 2)).isInstanceOf(SQLDataException.class);
        }
        assertThatThrownBy(() -> scaled(0, Integer.MAX_VALUE)).isInstanceOf(SQLDataException.class);
    }

    @Test
    void momentsGiveTheirParts() throws SQLException {
        OffsetDateTime moment = OffsetDateTime.parse("2026-01-02T03:04:05+02:00");
        assertThat(as(moment, JDBCType.TIME)).isEqualTo("TIME 01:04:05");
        assertThat(as(moment, JDBCType.TIMESTAMP)).isEqualTo("TIMESTAMP 2026-01-02 01:04:05");
        assertThat(as("2026-01-02 03:04:05+02", JDBCType.TIMESTAMP_WITH_TIMEZONE))
                .isEqualTo(as(moment, JDBCType.OTHER));
        assertThat(as(GregorianCalendar.from(ZonedDateTime.from(moment)), JDBCType.TIME))
                .isEqualTo("TIME 03:04:05");
        assertThat(as(
                        new java.util.Date(
                                Timestamp.valueOf("2026-01-02 23:59:59").getTime()),
                        JDBCType.DATE))
                .isEqualTo("DATE 2026-01-02");
    }

    @Test
    void aValueOfAMatchingOrOpenTypeStaysAsItIs() throws SQLException {
        for (JDBCType open : List.of(JDBCType.OTHER, JDBCType.JAVA_OBJECT, JDBCType.NULL)) {
            assertThat(as(12L, open)).isEqualTo("BIGINT 12");
        }
        assertThat(as(BigInteger.TWO.pow(63), JDBCType.BIGINT)).isEqualTo("HUGEINT 9223372036854775808");
        assertThat(as(0.1f, JDBCType.FLOAT)).isEqualTo("FLOAT 0.1");
        assertThat(as(0.1, JDBCType.FLOAT)).isEqualTo("DOUBLE 0.1");
        assertThat(as(new byte[] {'a'}, JDBCType.BINARY)).isEqualTo("BLOB a");
        assertThat(as(new int[] {1}, JDBCType.ARRAY)).isEqualTo("INTEGER[] [1]");
        assertThat(as(null, JDBCType.SQLXML)).endsWith(" null");
    }

    @Test
    void aTypeThatCannotBeHadIsRefusedByName() {
        assertThatThrownBy(() -> as(1, JDBCType.ARRAY))
                .isInstanceOf(SQLDataException.class)
                .hasMessageContaining("ARRAY");
        assertThatThrownBy(() -> as("<a/>", JDBCType.SQLXML))
                .isInstanceOf(SQLFeatureNotSupportedException.class)
                .hasMessageContaining("SQLXML");
        assertThatThrownBy(() -> statement.setObject(1, 1, 4711))
                .isInstanceOf(SQLFeatureNotSupportedException.class)
                .hasMessageContaining("4711");
    }
}
