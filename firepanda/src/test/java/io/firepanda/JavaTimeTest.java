package io.firepanda;

import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Values of java.time going in, and {@code dt()} against java.time in a zone that changes its clocks. */
class JavaTimeTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    private final Firepanda fp = Firepanda.open();

    /** Around the new year, and the two changes of the clocks. */
    private final List<ZonedDateTime> times = Stream.of(
                    "2025-12-31T20:17:05Z", "2026-03-08T00:17:05Z", "2026-06-30T20:17:05Z", "2026-11-01T00:17:05Z")
            .flatMap(start -> Stream.iterate(Instant.parse(start), time -> time.plusSeconds(1800))
                    .limit(70))
            .map(time -> time.atZone(NEW_YORK))
            .toList();

    record Times(
            Instant instant,
            LocalDateTime local,
            LocalTime time,
            OffsetDateTime offset,
            ZonedDateTime zoned,
            Duration duration) {
        static Times at(Instant instant, Duration duration) {
            ZonedDateTime utc = instant.atZone(ZoneOffset.UTC);
            return new Times(instant, utc.toLocalDateTime(), utc.toLocalTime(), utc.toOffsetDateTime(), utc, duration);
        }

        Object[] values() {
            return new Object[] {instant, local, time, offset, zoned, duration};
        }
    }

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void nanosecondsAreCutInRecordsLiteralsAndParameters() {
        for (int sign : new int[] {1, -1}) {
            Duration duration = Duration.ofNanos(sign * 1_234_567_891L);
            Instant instant = Instant.EPOCH.plus(duration);
            Times given = Times.at(instant, duration);
            Times cut = Times.at(instant.truncatedTo(ChronoUnit.MICROS), Duration.ofNanos(sign * 1_234_567_000L));
            DataFrame stored = fp.fromRecords(Times.class, List.of(given));
            assertThat(stored.toList(Times.class)).containsExactly(cut);
            for (int index = 0; index < given.values().length; index++) {
                Object value = given.values()[index];
                String name = stored.schema().names().get(index);
                assertThat(stored.filter(col(name).eq(value)).rowCount()).isOne();
                assertThat(fp.query("SELECT ?", value)
                                .collect()
                                .toList(value.getClass())
                                .get(0))
                        .isEqualTo(cut.values()[index]);
            }
        }
    }

    private <T> void assertInNewYork(
            Function<DateTimeOps, Expr> actual, Class<T> type, Function<ZonedDateTime, T> expected) {
        LazyFrame frame = fp.newFrame().column("t", times).build().lazy().select(actual.apply(col("t").dt()));
        fp.execute("SET TimeZone = 'America/New_York'");
        assertThat(frame.collect().toList(type))
                .isEqualTo(times.stream().map(expected).toList());
        fp.execute("SET TimeZone = 'UTC'");
    }

    private static Instant midnight(LocalDate day) {
        return day.atStartOfDay(NEW_YORK).toInstant();
    }

    @Test
    void bucketsFollowTheInstancesZone() {
        assertInNewYork(
                dt -> dt.bucket(Period.ofMonths(1)),
                Instant.class,
                t -> midnight(t.toLocalDate().withDayOfMonth(1)));
        assertInNewYork(dt -> dt.bucket(Period.ofDays(1)), Instant.class, t -> midnight(t.toLocalDate()));
        assertInNewYork(dt -> dt.bucket(Duration.ofDays(1)), Instant.class, t -> midnight(t.toLocalDate()));
        assertInNewYork(
                dt -> dt.bucket(Period.ofWeeks(1)),
                Instant.class,
                t -> midnight(t.toLocalDate().minusDays(t.getDayOfWeek().ordinal())));
        assertInNewYork(
                dt -> dt.bucket(Duration.ofHours(1)),
                Instant.class,
                t -> t.toInstant().truncatedTo(ChronoUnit.HOURS));
    }

    @Test
    void bucketsOfOtherTypesKeepThem() {
        fp.execute("SET TimeZone = 'America/New_York'");
        DataFrame buckets = fp.range(0, 1)
                .select(
                        lit(LocalDate.of(2026, 1, 15)).dt().bucket(Period.ofMonths(1)),
                        lit(LocalDateTime.of(2026, 1, 15, 3, 0)).dt().bucket(Duration.ofDays(1)),
                        lit(LocalTime.of(3, 40)).dt().bucket(Duration.ofHours(1)))
                .collect();
        assertThat(buckets.rows().map(Row::toString)).containsExactly("[2026-01-01, 2026-01-15T00:00, 03:00]");
        assertThat(buckets.schema().names().get(0)).isEqualTo("time_bucket('1 month', '2026-01-15')");
    }

    @Test
    void everyOtherMethodFollowsItToo() {
        assertInNewYork(DateTimeOps::year, Integer.class, ZonedDateTime::getYear);
        assertInNewYork(DateTimeOps::quarter, Integer.class, t -> t.get(IsoFields.QUARTER_OF_YEAR));
        assertInNewYork(DateTimeOps::month, Integer.class, ZonedDateTime::getMonthValue);
        assertInNewYork(DateTimeOps::week, Integer.class, t -> t.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        assertInNewYork(DateTimeOps::day, Integer.class, ZonedDateTime::getDayOfMonth);
        assertInNewYork(
                DateTimeOps::dayOfWeek, Integer.class, t -> t.getDayOfWeek().getValue());
        assertInNewYork(DateTimeOps::dayOfYear, Integer.class, ZonedDateTime::getDayOfYear);
        assertInNewYork(DateTimeOps::hour, Integer.class, ZonedDateTime::getHour);
        assertInNewYork(DateTimeOps::minute, Integer.class, ZonedDateTime::getMinute);
        assertInNewYork(DateTimeOps::second, Integer.class, ZonedDateTime::getSecond);
        assertInNewYork(DateTimeOps::date, LocalDate.class, ZonedDateTime::toLocalDate);
        assertInNewYork(DateTimeOps::epochMillis, Long.class, t -> t.toInstant().toEpochMilli());
        assertInNewYork(
                dt -> dt.format("%Y-%m-%dT%H:%M:%S"),
                String.class,
                t -> t.toLocalDateTime().toString());
        assertInNewYork(
                dt -> dt.atZone(ZoneOffset.UTC),
                LocalDateTime.class,
                t -> LocalDateTime.ofInstant(t.toInstant(), ZoneOffset.UTC));
        assertInNewYork(
                dt -> dt.truncate(ChronoUnit.MONTHS),
                Instant.class,
                t -> midnight(t.toLocalDate().withDayOfMonth(1)));
        for (ChronoUnit unit : List.of(ChronoUnit.DAYS, ChronoUnit.HOURS)) {
            assertInNewYork(
                    dt -> dt.truncate(unit),
                    Instant.class,
                    t -> t.truncatedTo(unit).toInstant());
        }
        ZonedDateTime end = ZonedDateTime.of(2027, 7, 1, 0, 0, 0, 0, NEW_YORK);
        for (ChronoUnit unit : List.of(ChronoUnit.YEARS, ChronoUnit.DAYS, ChronoUnit.HOURS)) {
            assertInNewYork(dt -> dt.until(end, unit), Long.class, t -> t.until(end, unit));
        }
    }
}
