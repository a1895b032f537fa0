package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Writes a random time with every setter into every type that takes it, finds it again with the same setter, and reads it with
 * every getter, against a model in {@code java.time}. Each round draws the zones of the JVM, the instance and the calendar.
 * {@code -Drounds=N} and {@code -Dseed=N} draw others.
 */
class TemporalRoundTripTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 60);
    private static final List<String> ZONES = List.of(
            "UTC",
            "America/New_York",
            "America/Sao_Paulo",
            "Europe/London",
            "Asia/Kathmandu",
            "Australia/Lord_Howe",
            "Pacific/Kiritimati",
            "Pacific/Pago_Pago");

    private final Random random = new Random(Long.getLong("seed", 1));
    private final TimeZone original = TimeZone.getDefault();
    private Connection connection;
    private Statement statement;
    private ZoneId jvm;
    private ZoneId instance;
    private Calendar calendar;

    @FunctionalInterface
    private interface Setter {
        void set(PreparedStatement statement) throws SQLException;
    }

    /** A way to set a parameter, with the fields and the instant that it stands for. */
    private record Way(String name, LocalDateTime fields, Instant instant, Setter setter) {}

    @BeforeEach
    void open() throws SQLException {
        connection = DriverManager.getConnection("jdbc:firepanda:?threads=1");
        statement = connection.createStatement();
    }

    @AfterEach
    void close() throws SQLException {
        TimeZone.setDefault(original);
        connection.close();
    }

    private ZoneId anyZone() {
        return ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
    }

    private void drawZones() throws SQLException {
        jvm = anyZone();
        instance = anyZone();
        calendar = new GregorianCalendar(TimeZone.getTimeZone(anyZone()));
        TimeZone.setDefault(TimeZone.getTimeZone(jvm));
        statement.execute("SET timezone = '" + instance + "'");
    }

    private ZoneId calendarZone() {
        return calendar.getTimeZone().toZoneId();
    }

    /** From 1925 to 2035, where both of Java's calendars agree. Half are within two hours of a change of some zone's clocks. */
    private Instant anyInstant() {
        Instant instant = Instant.ofEpochSecond(random.nextLong(-1_400_000_000L, 2_050_000_000L));
        ZoneOffsetTransition change = List.of(jvm, instance, calendarZone())
                .get(random.nextInt(3))
                .getRules()
                .nextTransition(instant);
        if (change != null && random.nextBoolean()) {
            instant = change.getInstant().plusSeconds(random.nextInt(-7200, 7200));
        }
        return instant.plusNanos(random.nextInt(1_000_000_000));
    }

    /** A repeated time is the later instant, as in DuckDB and {@code java.util.Calendar}. */
    private static Instant instantOf(LocalDateTime fields, ZoneId zone) {
        return fields.atZone(zone).withLaterOffsetAtOverlap().toInstant();
    }

    private static Way ofInstant(String name, Instant instant, ZoneId zone, Setter setter) {
        return new Way(name, LocalDateTime.ofInstant(instant, zone), instant, setter);
    }

    private static Way ofDay(String name, Instant instant, ZoneId zone, Setter setter) {
        LocalDateTime midnight = LocalDate.ofInstant(instant, zone).atStartOfDay();
        return new Way(name, midnight, instantOf(midnight, zone), setter);
    }

    private List<Way> ways(Instant nanos) {
        Instant micros = nanos.truncatedTo(ChronoUnit.MICROS);
        Instant millis = nanos.truncatedTo(ChronoUnit.MILLIS);
        Timestamp timestamp = Timestamp.from(nanos);
        Date date = new Date(nanos.toEpochMilli());
        Calendar moment = (Calendar) calendar.clone();
        moment.setTime(date);
        LocalDateTime local = LocalDateTime.ofInstant(micros, jvm);
        LocalDateTime midnight = local.toLocalDate().atStartOfDay();
        return List.of(
                ofInstant("setTimestamp", micros, jvm, p -> p.setTimestamp(1, timestamp)),
                ofInstant("with a calendar", micros, calendarZone(), p -> p.setTimestamp(1, timestamp, calendar)),
                ofInstant("with no calendar", micros, jvm, p -> p.setTimestamp(1, timestamp, null)),
                ofInstant("as TIMESTAMP", micros, jvm, p -> p.setObject(1, timestamp, JDBCType.TIMESTAMP)),
                ofInstant(
                        "as TIMESTAMPTZ",
                        micros,
                        instance,
                        p -> p.setObject(1, timestamp, JDBCType.TIMESTAMP_WITH_TIMEZONE)),
                ofInstant("java.util.Date", millis, jvm, p -> p.setObject(1, new java.util.Date(date.getTime()))),
                ofInstant("Calendar", millis, calendarZone(), p -> p.setObject(1, moment)),
                ofInstant("Instant", micros, instance, p -> p.setObject(1, micros)),
                ofInstant("ZonedDateTime", micros, instance, p -> p.setObject(1, micros.atZone(jvm))),
                ofInstant(
                        "OffsetDateTime", micros, instance, p -> p.setObject(1, OffsetDateTime.ofInstant(micros, jvm))),
                ofDay("setDate", micros, jvm, p -> p.setDate(1, date)),
                ofDay("setDate with a calendar", micros, calendarZone(), p -> p.setDate(1, date, calendar)),
                ofDay("Timestamp as DATE", micros, jvm, p -> p.setObject(1, timestamp, JDBCType.DATE)),
                ofDay("Date as TIMESTAMP", micros, jvm, p -> p.setObject(1, date, JDBCType.TIMESTAMP)),
                new Way("LocalDateTime", local, instantOf(local, instance), p -> p.setObject(1, local)),
                new Way(
                        "LocalDate",
                        midnight,
                        instantOf(midnight, instance),
                        p -> p.setObject(1, local.toLocalDate())));
    }

    private String describe(String way, String type, Object value) {
        return "%s of %s into %s; JVM %s, instance %s, calendar %s"
                .formatted(way, value, type, jvm, instance, calendarZone());
    }

    /** Inserts the parameter into a column, and gives the row that a comparison with it finds. */
    private ResultSet stored(String type, Setter setter, String description) throws SQLException {
        statement.execute("CREATE OR REPLACE TABLE t (c " + type + ")");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
            setter.set(insert);
            insert.execute();
        }
        PreparedStatement find =
                connection.prepareStatement("FROM t WHERE c = " + (type.equals("TIMESTAMPTZ") ? "?" : "?::" + type));
        setter.set(find);
        find.closeOnCompletion();
        ResultSet rows = find.executeQuery();
        assertThat(rows.next()).as(description).isTrue();
        return rows;
    }

    /** The getters of {@code java.sql}, on a value with these fields, or else on this instant. */
    private void assertGetters(ResultSet row, LocalDateTime stored, Instant instant, String description)
            throws SQLException {
        for (ZoneId zone : List.of(jvm, calendarZone())) {
            boolean plain = zone.equals(jvm);
            LocalDateTime fields = instant == null ? stored : LocalDateTime.ofInstant(instant, zone);
            assertThat((plain ? row.getTimestamp(1) : row.getTimestamp(1, calendar)).toInstant())
                    .as("getTimestamp in %s after %s", zone, description)
                    .isEqualTo(instant == null ? instantOf(fields, zone) : instant);
            assertThat((plain ? row.getDate(1) : row.getDate(1, calendar)).getTime())
                    .as("getDate in %s after %s", zone, description)
                    .isEqualTo(instantOf(fields.with(LocalTime.MIDNIGHT), zone).toEpochMilli());
            assertThat((plain ? row.getTime(1) : row.getTime(1, calendar)).getTime())
                    .as("getTime in %s after %s", zone, description)
                    .isEqualTo(instantOf(fields.with(LocalDate.EPOCH), zone).toEpochMilli());
        }
    }

    @Test
    void datesAndTimestampsComeBack() throws SQLException {
        for (int round = 0; round < ROUNDS; round++) {
            drawZones();
            Instant drawn = anyInstant();
            for (Way way : ways(drawn)) {
                String zoned = describe(way.name(), "TIMESTAMPTZ", drawn);
                try (ResultSet row = stored("TIMESTAMPTZ", way.setter(), zoned)) {
                    assertThat(List.of(
                                    row.getObject(1, Instant.class),
                                    row.getObject(1, ZonedDateTime.class).toInstant(),
                                    ((OffsetDateTime) row.getObject(1)).toInstant()))
                            .as(zoned)
                            .containsOnly(way.instant());
                    assertGetters(row, null, way.instant(), zoned);
                }
                String local = describe(way.name(), "TIMESTAMP", drawn);
                try (ResultSet row = stored("TIMESTAMP", way.setter(), local)) {
                    assertThat(row.getObject(1, LocalDateTime.class)).as(local).isEqualTo(way.fields());
                    assertGetters(row, way.fields(), null, local);
                }
                String day = describe(way.name(), "DATE", drawn);
                try (ResultSet row = stored("DATE", way.setter(), day)) {
                    assertThat(row.getObject(1, LocalDate.class))
                            .as(day)
                            .isEqualTo(way.fields().toLocalDate());
                    assertGetters(row, way.fields().with(LocalTime.MIDNIGHT), null, day);
                }
            }
        }
    }

    @Test
    void timesComeBack() throws SQLException {
        for (int round = 0; round < ROUNDS; round++) {
            drawZones();
            Instant drawn = anyInstant().truncatedTo(ChronoUnit.MILLIS);
            Time time = new Time(drawn.toEpochMilli());
            Timestamp timestamp = Timestamp.from(drawn);
            for (Way way : List.of(
                    ofInstant("setTime", drawn, jvm, p -> p.setTime(1, time)),
                    ofInstant("with a calendar", drawn, calendarZone(), p -> p.setTime(1, time, calendar)),
                    ofInstant("setTimestamp", drawn, jvm, p -> p.setTimestamp(1, timestamp)),
                    ofInstant("Timestamp as TIME", drawn, jvm, p -> p.setObject(1, timestamp, JDBCType.TIME)),
                    ofInstant("LocalTime", drawn, jvm, p -> p.setObject(1, LocalTime.ofInstant(drawn, jvm))))) {
                String description = describe(way.name(), "TIME", drawn);
                try (ResultSet row = stored("TIME", way.setter(), description)) {
                    assertThat(row.getObject(1, LocalTime.class))
                            .as(description)
                            .isEqualTo(way.fields().toLocalTime());
                    assertGetters(row, way.fields().with(LocalDate.EPOCH), null, description);
                }
            }
        }
    }

    /** Here the model is {@code java.sql}'s own calendar, which is Julian before 1582. The 29th of February is not drawn. */
    @Test
    void distantYearsComeBack() throws SQLException {
        for (int round = 0; round < ROUNDS; round++) {
            drawZones();
            int year = random.nextBoolean() ? random.nextInt(-3000, 1582) : random.nextInt(1583, 12_000);
            LocalDateTime fields = LocalDateTime.of(year, random.nextInt(1, 13), random.nextInt(1, 29), 12, 34, 56);
            for (Calendar given : new Calendar[] {null, calendar}) {
                Calendar clock = given == null ? new GregorianCalendar() : (Calendar) given.clone();
                clock.clear();
                clock.set(year, fields.getMonthValue() - 1, fields.getDayOfMonth(), 12, 34, 56);
                Timestamp timestamp = new Timestamp(clock.getTimeInMillis());
                for (String type : List.of("TIMESTAMP", "TIMESTAMPTZ")) {
                    String description = describe(given == null ? "setTimestamp" : "with a calendar", type, fields);
                    try (ResultSet row = stored(type, p -> p.setTimestamp(1, timestamp, given), description)) {
                        assertThat(row.getTimestamp(1, given)).as(description).isEqualTo(timestamp);
                        assertThat(
                                        type.equals("TIMESTAMP")
                                                ? row.getObject(1, LocalDateTime.class)
                                                : row.getObject(1, Instant.class))
                                .as(description)
                                .isEqualTo(type.equals("TIMESTAMP") ? fields : timestamp.toInstant());
                    }
                }
            }
        }
    }
}
