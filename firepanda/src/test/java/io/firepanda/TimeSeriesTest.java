package io.firepanda;

import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.lit;
import static io.firepanda.VerbTesting.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.types.DataType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The verbs of time series against {@code java.time}, around the changes of a zone's clocks. */
class TimeSeriesTest {
    private static final ZoneId OSLO = ZoneId.of("Europe/Oslo");
    private static final ZonedDateTime START = ZonedDateTime.of(2026, 1, 31, 0, 0, 0, 0, OSLO);

    record Tick(Integer key, Instant time, Integer id) {}

    private static Firepanda open(VerbTesting.Mode mode) {
        Firepanda fp = mode.open();
        fp.execute("SET TimeZone = 'Europe/Oslo'");
        return fp;
    }

    /** Over most of a year, at local midnight or a few hours later, with repeats and NULLs. */
    private static List<Tick> ticks(long seed, int count) {
        Random random = new Random(seed);
        return IntStream.range(0, count)
                .mapToObj(id -> new Tick(
                        random.nextInt(4) == 0 ? null : (Integer) random.nextInt(2),
                        random.nextInt(15) == 0
                                ? null
                                : START.plusDays(id < 20 ? 0 : random.nextInt(300))
                                        .plusHours(random.nextInt(3) == 0 ? random.nextInt(24) : 0)
                                        .toInstant(),
                        id))
                .toList();
    }

    private static List<List<Tick>> groups(List<Tick> ticks) {
        return Stream.of(0, 1, null)
                .map(key -> ticks.stream()
                        .filter(tick -> tick.time != null && Objects.equals(tick.key, key))
                        .toList())
                .toList();
    }

    @ParameterizedTest
    @EnumSource(VerbTesting.Mode.class)
    void upsampleGivesEachStepOfEachGroup(VerbTesting.Mode mode) {
        List<Tick> ticks = ticks(1, 600);
        try (Firepanda fp = open(mode)) {
            DataFrame frame = fp.fromRecords(Tick.class, ticks);
            for (TemporalAmount step : List.of(
                    Period.ofDays(1), Period.ofWeeks(1), Period.ofMonths(1), Duration.ofHours(5), Duration.ofDays(1))) {
                assertThat(frame.upsample("time", step, "key").toList(Tick.class))
                        .as("%s", step)
                        .isEqualTo(groups(ticks).stream()
                                .flatMap(group -> upsampled(group, step, group.get(0).key).stream())
                                .toList());
                assertThat(frame.upsample("time", step).toList(Tick.class))
                        .as("%s", step)
                        .isEqualTo(upsampled(
                                ticks.stream().filter(tick -> tick.time != null).toList(), step, null));
                assertThat(frame.head(0).upsample("time", step, "key").rowCount())
                        .isZero();
            }
        }
    }

    private static List<Tick> upsampled(List<Tick> group, TemporalAmount step, Integer key) {
        Map<Instant, List<Tick>> byTime = group.stream().collect(Collectors.groupingBy(Tick::time));
        ZonedDateTime first = Collections.min(byTime.keySet()).atZone(OSLO);
        Instant last = Collections.max(byTime.keySet());
        return IntStream.iterate(0, index -> index + 1)
                .mapToObj(index -> first.plus(
                                step instanceof Period period
                                        ? period.multipliedBy(index)
                                        : ((Duration) step).multipliedBy(index))
                        .toInstant())
                .takeWhile(time -> !time.isAfter(last))
                .flatMap(time -> byTime.getOrDefault(time, List.of(new Tick(key, time, null))).stream())
                .toList();
    }

    @Test
    void upsampleOfDatesAndTimestamps() {
        try (Firepanda fp = Firepanda.open()) {
            LazyFrame days = fp.query(
                    "FROM (VALUES (DATE '2024-04-30', [4]), (DATE '2024-01-31', [1]), (DATE 'infinity', [9])) t(day, x)");
            assertThat(rows(days.upsample("DAY", Period.ofMonths(1))))
                    .containsExactly(
                            "[2024-01-31, [1]]", "[2024-02-29, null]", "[2024-03-31, null]", "[2024-04-30, [4]]");
            assertThat(rows(days.upsample("day", Period.ofDays(45))))
                    .containsExactly("[2024-01-31, [1]]", "[2024-03-16, null]", "[2024-04-30, [4]]");
            assertThat(rows(days.upsample("day", Duration.ofHours(12)).head(2)))
                    .containsExactly("[2024-01-31T00:00, [1]]", "[2024-01-31T12:00, null]");
            assertThat(rows(days.head(2).cast("day", DataType.TIMESTAMP_NS).upsample("day", Period.ofDays(1))))
                    .hasSize(91);
            LazyFrame daily = days.upsample("day", Period.ofDays(1));
            assertThat(rows(fp.planFromJson(daily.plan().toJson()))).isEqualTo(rows(daily));
            assertThatThrownBy(() -> days.upsample("x", Period.ofDays(1)))
                    .isInstanceOf(BindingException.class)
                    .hasMessageContaining("date or a timestamp");
            assertThatThrownBy(() -> days.upsample("day", Period.ZERO)).isInstanceOf(BindingException.class);
            assertThat(rows(days.upsample("day", Period.of(0, 1, 1))))
                    .containsExactly("[2024-01-31, [1]]", "[2024-03-01, null]", "[2024-04-02, null]");
        }
    }

    @Test
    void aDateRangeIncludesItsEnd() {
        try (Firepanda fp = open(VerbTesting.Mode.OPTIMIZED)) {
            LocalDate first = LocalDate.of(2024, 1, 31);
            for (Period step : List.of(Period.ofDays(1), Period.ofDays(7), Period.ofMonths(1), Period.ofYears(1))) {
                assertThat(dateRange(fp, first, first.plusYears(2), step).toList(LocalDate.class))
                        .isEqualTo(first.datesUntil(first.plusYears(2).plusDays(1), step)
                                .toList());
            }
            assertThat(dateRange(fp, first, first.minusDays(1), Period.ofDays(7))
                            .rowCount())
                    .isZero();
            assertThat(dateRange(fp, first, first, Period.ofDays(7)).toList(LocalDate.class))
                    .containsExactly(first);
            ZonedDateTime shortDay = ZonedDateTime.of(2026, 3, 29, 0, 0, 0, 0, OSLO);
            assertThat(dateRange(fp, shortDay, shortDay.plusDays(1), Duration.ofHours(1))
                            .rowCount())
                    .isEqualTo(24);
            assertThat(dateRange(fp, shortDay, shortDay.plusDays(1), Period.ofDays(1))
                            .toList(Instant.class))
                    .containsExactly(shortDay.toInstant(), shortDay.plusDays(1).toInstant());
            assertThatThrownBy(() -> dateRange(fp, first, shortDay, Period.ofDays(1)))
                    .isInstanceOf(BindingException.class);
        }
    }

    private static DataFrame dateRange(Firepanda fp, Temporal start, Temporal end, TemporalAmount step) {
        return fp.dateRange(start, end, step).collect();
    }

    record WindowTotal(Integer key, Instant time, long total, Instant latest) {}

    @ParameterizedTest
    @CsvSource({"P1D, P3D", "P7D, P2D", "P1M, P3M", "P1D, P1M", "P1D, P1D", "PT5H, PT12H", "PT1H, P1D", "P1D, PT24H30M"
    })
    void aRowIsInEachWindowThatHoldsIt(String every, String length) {
        List<Tick> ticks = ticks(2, 400);
        TemporalAmount step = amount(every);
        ZonedDateTime origin = ZonedDateTime.of(2000, 1, every.endsWith("M") ? 1 : 3, 0, 0, 0, 0, OSLO);
        List<ZonedDateTime> starts = Stream.iterate(origin, start -> start.getYear() < 2027, start -> start.plus(step))
                .filter(start -> start.isAfter(START.minusMonths(4)))
                .toList();
        List<WindowTotal> expected = new ArrayList<>();
        for (List<Tick> group : groups(ticks)) {
            for (ZonedDateTime start : starts) {
                Instant from = start.toInstant();
                Instant to = start.plus(amount(length)).toInstant();
                List<Tick> inside = group.stream()
                        .filter(tick -> !tick.time.isBefore(from) && tick.time.isBefore(to))
                        .toList();
                if (!inside.isEmpty()) {
                    expected.add(new WindowTotal(
                            group.get(0).key,
                            from,
                            inside.stream().mapToLong(Tick::id).sum(),
                            Collections.max(inside.stream().map(Tick::time).toList())));
                }
            }
        }
        try (Firepanda fp = open(VerbTesting.Mode.OPTIMIZED)) {
            DataFrame frame = fp.fromRecords(Tick.class, ticks);
            assertThat(frame.groupByDynamic("time", step, amount(length), "key")
                            .agg(col("id").sum().as("total"), col("time").max().as("latest"))
                            .toList(WindowTotal.class))
                    .isEqualTo(expected);
            assertThat(frame.head(0)
                            .groupByDynamic("time", step, amount(length))
                            .count()
                            .rowCount())
                    .isZero();
        }
    }

    private static TemporalAmount amount(String text) {
        return text.contains("T") ? Duration.parse(text) : Period.parse(text);
    }

    @Test
    void windowsOfDatesAreDates() {
        try (Firepanda fp = Firepanda.open()) {
            LazyFrame days = fp.query("SELECT DATE '2026-01-05' + range::INTEGER AS day, range AS x FROM range(3)");
            assertThat(rows(days.groupByDynamic("day", Period.ofDays(1), Period.ofDays(2))
                            .agg(col("x").collectList())))
                    .containsExactly(
                            "[2026-01-04, [0]]", "[2026-01-05, [0, 1]]", "[2026-01-06, [1, 2]]", "[2026-01-07, [2]]");
        }
    }

    @ParameterizedTest
    @EnumSource(VerbTesting.Mode.class)
    void anAsOfJoinTakesTheNearestWithinItsTolerance(VerbTesting.Mode mode) {
        List<Tick> left = ticks(3, 400);
        List<Tick> right = ticks(4, 300);
        try (Firepanda fp = open(mode)) {
            DataFrame first = fp.fromRecords(Tick.class, left);
            DataFrame second = fp.fromRecords(Tick.class, right);
            for (AsOfDirection direction : AsOfDirection.values()) {
                for (TemporalAmount tolerance :
                        Arrays.asList(null, Duration.ZERO, Duration.ofHours(48), Period.ofDays(2))) {
                    JoinSpec spec = JoinSpec.asOf("time", "key").direction(direction);
                    spec = tolerance == null ? spec : spec.tolerance(tolerance);
                    List<Integer> expected = left.stream()
                            .map(tick -> nearest(tick, right, direction, tolerance))
                            .toList();
                    assertThat(first.join(second, spec).column("id_right").toList(Integer.class))
                            .as("%s %s", direction, tolerance)
                            .isEqualTo(expected);
                    assertThat(first.join(second, spec.type(JoinType.AS_OF))
                                    .column("id_right")
                                    .toList(Integer.class))
                            .isEqualTo(
                                    expected.stream().filter(Objects::nonNull).toList());
                    assertThat(first.join(second.head(0), spec)
                                    .column("id_right")
                                    .toList(Integer.class))
                            .hasSameSizeAs(left)
                            .containsOnlyNulls();
                }
            }
        }
    }

    private static Integer nearest(Tick tick, List<Tick> others, AsOfDirection direction, TemporalAmount tolerance) {
        if (tick.time == null || tick.key == null) {
            return null;
        }
        ZonedDateTime time = tick.time.atZone(OSLO);
        TemporalAmount reach = tolerance == null ? Period.ofYears(9) : tolerance;
        Instant from = direction == AsOfDirection.FORWARD
                ? tick.time
                : time.minus(reach).toInstant();
        Instant to = direction == AsOfDirection.BACKWARD
                ? tick.time
                : time.plus(reach).toInstant();
        return others.stream()
                .filter(other -> tick.key.equals(other.key)
                        && other.time != null
                        && !other.time.isBefore(from)
                        && !other.time.isAfter(to))
                .min(Comparator.<Tick, Duration>comparing(
                                other -> Duration.between(other.time, tick.time).abs())
                        .thenComparing(Tick::time)
                        .thenComparing(Tick::id))
                .map(Tick::id)
                .orElse(null);
    }

    @ParameterizedTest
    @EnumSource(AsOfDirection.class)
    void ofManyTiedRowsAnAsOfJoinTakesTheFirst(AsOfDirection direction) {
        try (Firepanda fp = Firepanda.builder().threads(2).open()) {
            DataFrame right = fp.query("SELECT range % 1000 AS time, range AS id FROM range(600000)")
                    .collect();
            DataFrame joined = fp.range(0, 1000)
                    .rename("range", "time")
                    .join(right, JoinSpec.asOf("time").direction(direction))
                    .collect();
            assertThat(joined.column("id").toLongArray())
                    .isEqualTo(LongStream.range(0, 1000).toArray());
        }
    }

    @Test
    void anUpsampledFrameIsInOrderForTheVerbsAfterIt() {
        try (Firepanda fp = Firepanda.builder().threads(2).open()) {
            LazyFrame shuffled = fp.query(
                            "SELECT make_timestamp(range * 3000000) AS time, range * 3 AS x FROM range(200000)")
                    .shuffle(1);
            LazyFrame filled = shuffled.upsample("time", Duration.ofSeconds(1))
                    .withColumns(col("x").interpolate().as("x"));
            assertThat(filled.collect().column("x").toDoubleArray())
                    .isEqualTo(IntStream.range(0, 599_998).asDoubleStream().toArray());
            assertThat(rows(filled.select(col("x").diff().max()))).containsExactly("[1.0]");
        }
    }

    @Test
    void anAsOfJoinOnNumbersAndPairs() {
        try (Firepanda fp = Firepanda.open()) {
            LazyFrame left = fp.range(0, 5);
            LazyFrame right = fp.query("FROM (VALUES (0.5), (4.0)) t(mark)");
            JoinSpec spec = JoinSpec.onPair("range", "mark")
                    .type(JoinType.AS_OF_LEFT)
                    .keepOrder()
                    .direction(AsOfDirection.NEAREST);
            assertThat(rows(left.join(right, spec.tolerance(1))))
                    .containsExactly("[0, 0.5]", "[1, 0.5]", "[2, null]", "[3, 4.0]", "[4, 4.0]");
            assertThat(rows(left.join(left, JoinSpec.asOf("range").tolerance(0))))
                    .hasSize(5);
            assertThatThrownBy(() -> left.join(right, spec.tolerance(Duration.ofDays(1))))
                    .isInstanceOf(BindingException.class);
            assertThatThrownBy(() -> left.join(right, spec.type(JoinType.LEFT))).isInstanceOf(BindingException.class);
            assertThatThrownBy(() -> spec.tolerance(-1)).isInstanceOf(BindingException.class);
        }
    }

    @ParameterizedTest
    @CsvSource({"Z", "+02:00", "-05:30", "+14:00", "-00:45"})
    void aZoneMayBeAnOffset(ZoneOffset offset) {
        try (Firepanda fp = open(VerbTesting.Mode.OPTIMIZED)) {
            LocalDateTime local = LocalDateTime.ofInstant(START.toInstant(), offset);
            Row row = fp.range(0, 1)
                    .select(
                            lit(START).dt().atZone(offset).as("local"),
                            lit(local).dt().atZone(offset).as("instant"))
                    .collect()
                    .rows()
                    .findFirst()
                    .orElseThrow();
            assertThat(row.get("local", LocalDateTime.class)).isEqualTo(local);
            assertThat(row.get("instant", Instant.class)).isEqualTo(START.toInstant());
        }
    }

    @Test
    void partsOfATimeAreInTheInstancesZone() {
        try (Firepanda fp = open(VerbTesting.Mode.OPTIMIZED)) {
            DateTimeOps time =
                    lit(ZonedDateTime.of(2027, 1, 1, 0, 30, 0, 0, OSLO)).dt();
            assertThat(rows(fp.range(0, 1)
                            .select(
                                    time.time(),
                                    time.isoYear(),
                                    time.monthStart(),
                                    time.monthEnd(),
                                    lit(Duration.ofMillis(1500)).dt().totalSeconds())))
                    .containsExactly("[00:30, 2026, 2027-01-01, 2027-01-31, 1.5]");
        }
    }
}
