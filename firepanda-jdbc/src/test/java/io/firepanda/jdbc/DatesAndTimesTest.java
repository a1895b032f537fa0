package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dates and times with the JVM in New York and the instance in UTC. */
class DatesAndTimesTest {
    private static final Timestamp NOON = at("2024-01-15T12:00:00Z");

    private final TimeZone original = TimeZone.getDefault();
    private Connection connection;

    @BeforeEach
    void open() throws SQLException {
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        connection = DriverManager.getConnection("jdbc:firepanda:");
    }

    @AfterEach
    void close() throws SQLException {
        TimeZone.setDefault(original);
        connection.close();
    }

    private static Timestamp at(String instant) {
        return Timestamp.from(Instant.parse(instant));
    }

    /** The first row of a query. */
    private ResultSet row(String sql, Object... parameters) throws SQLException {
        ResultSet rows = prepared(sql, parameters).executeQuery();
        assertThat(rows.next()).as(sql).isTrue();
        return rows;
    }

    private PreparedStatement prepared(String sql, Object... parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < parameters.length; index++) {
            statement.setObject(index + 1, parameters[index]);
        }
        return statement;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "VALUES ($1, $1)",
                "SELECT $1, $1",
                "BY NAME SELECT $1 AS local, $1 AS zoned",
                "SELECT t, t FROM (SELECT $1 AS t) WHERE t IS NOT NULL",
                "VALUES (coalesce($1, NULL), CASE WHEN true THEN $1 END)"
            })
    void aTimestampIsInsertedAsItsInstantOrItsFields(String rows) throws SQLException {
        prepared("CREATE TABLE t (zoned TIMESTAMPTZ, local TIMESTAMP)").execute();
        prepared("INSERT INTO t " + rows, NOON).execute();
        ResultSet row = row("FROM t");
        assertThat(row.getString(1)).isEqualTo("2024-01-15 12:00:00+00");
        assertThat(row.getString(2)).isEqualTo("2024-01-15 07:00:00");
        assertThat(List.of(row.getTimestamp(1), row.getTimestamp(2))).containsOnly(NOON);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "zoned = $1 AND local = $1",
                "zoned IN ($1, NULL)",
                "zoned BETWEEN $1 AND $1",
                "zoned = (SELECT $1)",
                "zoned IN (SELECT $1)",
                "zoned - INTERVAL 1 DAY = $1 - INTERVAL 1 DAY",
                "date_diff('minute', zoned, $1) = 0",
                "greatest(zoned, $1) = least(zoned, $1)",
                "nullif(zoned, $1) IS NULL",
                "list_contains([zoned], $1)",
                "zoned = $1 AND zoned <> TIMESTAMP '2024-01-15 07:00:00'",
                "typeof($1) = 'TIMESTAMP' AND hour($1) = 7"
            })
    void aTimestampMatchesTheValueThatItWasReadFrom(String condition) throws SQLException {
        assertThat(row(
                                "SELECT " + condition + " FROM (SELECT TIMESTAMPTZ '2024-01-15 12:00:00Z' AS zoned,"
                                        + " TIMESTAMP '2024-01-15 07:00:00' AS local)",
                                NOON)
                        .getBoolean(1))
                .isTrue();
    }

    @Test
    void theTwoInstantsOfARepeatedHourStayApart() throws SQLException {
        Timestamp first = at("2024-11-03T05:30:00Z");
        Timestamp second = at("2024-11-03T06:30:00Z");
        ResultSet row = row("SELECT $1::TIMESTAMPTZ, $2::TIMESTAMPTZ, $1 = $2", first, second);
        assertThat(List.of(row.getTimestamp(1), row.getTimestamp(2))).containsExactly(first, second);
        assertThat(row.getBoolean(3)).isTrue();
    }

    @Test
    void theDayAndTimeOfAnInstantAreThoseOfTheCalendarsZoneOrTheJvms() throws SQLException {
        ResultSet row = row("SELECT TIMESTAMPTZ '2024-01-15 02:00:00.123456Z'");
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"), new Locale("th", "TH"));
        assertThat(row.getDate(1)).isEqualTo(Date.valueOf("2024-01-14"));
        assertThat(row.getTime(1).getTime()).isEqualTo(Time.valueOf("21:00:00").getTime() + 123);
        assertThat(row.getDate(1, tokyo).getTime())
                .isEqualTo(at("2024-01-14T15:00:00Z").getTime());
        assertThat(row.getTime(1, tokyo).getTime())
                .isEqualTo(at("1970-01-01T02:00:00.123Z").getTime());
    }

    @Test
    void nanosecondsAreCutToMicroseconds() throws SQLException {
        ResultSet row = row("SELECT $1, $1::TIMESTAMPTZ", at("1969-01-15T12:00:00.123456789Z"));
        assertThat(row.getString(1)).isEqualTo("1969-01-15 07:00:00.123456");
        assertThat(row.getString(2)).isEqualTo("1969-01-15 12:00:00.123456+00");
    }

    @Test
    void anArrayHoldsFieldsOrInstantsAsItsTypeSays() throws SQLException {
        Object[] elements = {NOON, null};
        ResultSet row = row(
                "SELECT ?, ?",
                connection.createArrayOf("timestamp", elements),
                connection.createArrayOf("timestamptz", elements));
        assertThat(row.getString(1)).isEqualTo("['2024-01-15 07:00:00', NULL]");
        assertThat(row.getString(2)).isEqualTo("['2024-01-15 12:00:00+00', NULL]");
        assertThat((Object[]) row.getArray(1).getArray()).isEqualTo(elements);
    }

    @Test
    void aStructThatWasReadIsAParameter() throws SQLException {
        Object struct = row("SELECT {day: DATE '2024-01-15'}").getObject(1);
        assertThat(row("SELECT ?", struct).getString(1)).isEqualTo("{'day': 2024-01-15}");
    }

    @ParameterizedTest
    @CsvSource({
        "infinity, DATE",
        "-infinity, DATE",
        "infinity, TIMESTAMP",
        "-infinity, TIMESTAMP",
        "infinity, TIMESTAMPTZ",
        "-infinity, TIMESTAMPTZ"
    })
    void infinityIsAnEndOfJavaTimeAndNoDateOfJavaSql(String text, String type) throws SQLException {
        String query = "SELECT '" + text + "'::" + type;
        ResultSet row = row(query);
        for (Class<?> wanted : List.of(Date.class, Time.class, Timestamp.class)) {
            assertThatThrownBy(() -> row.getObject(1, wanted))
                    .isInstanceOf(SQLDataException.class)
                    .hasMessageContaining("cannot hold " + text);
        }
        assertThatThrownBy(() -> row.getTimestamp(1, Calendar.getInstance())).isInstanceOf(SQLDataException.class);
        assertThat(row.getObject(1))
                .isIn(
                        text.startsWith("-")
                                ? List.of(LocalDate.MIN, LocalDateTime.MIN, OffsetDateTime.MIN)
                                : List.of(LocalDate.MAX, LocalDateTime.MAX, OffsetDateTime.MAX));
        assertThat(row(query + " = ?", row.getObject(1)).getBoolean(1)).isTrue();
        try (Firepanda fp = Firepanda.open()) {
            assertThat(fp.fromResultSet(prepared(query).executeQuery()).toMarkdown())
                    .contains("| " + text + " |");
        }
    }
}
