package io.firepanda;

import static io.firepanda.Exprs.call;
import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.lit;
import static io.firepanda.Exprs.rowIndex;
import static io.firepanda.VerbTesting.assertClose;
import static io.firepanda.VerbTesting.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.access.Internals;
import io.firepanda.types.DataType;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expressions that read other rows, against their definitions as loops over one partition. */
class SeriesExpressionsTest {
    record Reading(int key, Long time, Double value) {}

    private interface Definition {
        Double at(List<Reading> rows, int row);
    }

    private record Case(Expr expression, Definition definition) {}

    private static final Expr VALUE = col("value");

    private static final List<Case> CASES = List.of(
            new Case(VALUE.ewmMean(0.2), (rows, row) -> weighted(rows, row, 0.2, true, false)),
            new Case(VALUE.ewmMean(0.2, false), (rows, row) -> weighted(rows, row, 0.2, false, false)),
            new Case(VALUE.ewmVar(0.05), (rows, row) -> weighted(rows, row, 0.05, true, true)),
            new Case(VALUE.ewmStd(0.3, false).pow(2), (rows, row) -> weighted(rows, row, 0.3, false, true)),
            new Case(VALUE.interpolate(), SeriesExpressionsTest::interpolated),
            new Case(VALUE.interpolateBy(col("time")), SeriesExpressionsTest::interpolatedByTime),
            new Case(
                    VALUE.pctChange(2),
                    (rows, row) -> row < 2 || rows.get(row).value == null || rows.get(row - 2).value == null
                            ? null
                            : (Double) (rows.get(row).value / rows.get(row - 2).value - 1)),
            new Case(VALUE.avg().rolling(4, 3), (rows, row) -> meanOfAtLeast(3, known(rows, row - 3, row))),
            new Case(VALUE.avg().rollingCentered(4, 2), (rows, row) -> meanOfAtLeast(2, known(rows, row - 2, row + 1))),
            new Case(
                    VALUE.fillNullForward(2),
                    (rows, row) -> Arrays.stream(known(rows, row - 2, row))
                            .boxed()
                            .reduce((first, second) -> second)
                            .orElse(null)),
            new Case(
                    VALUE.fillNullBackward(1),
                    (rows, row) -> Arrays.stream(known(rows, row, row + 1))
                            .boxed()
                            .findFirst()
                            .orElse(null)),
            new Case(VALUE.qcut(10), (rows, row) -> bin(rows, row, 10)),
            new Case(VALUE.qcut(3), (rows, row) -> bin(rows, row, 3)),
            new Case(VALUE.rank(RankMethod.MIN), (rows, row) -> ranked(rows, row, (below, equal) -> below + 1)),
            new Case(VALUE.rank(RankMethod.MAX), (rows, row) -> ranked(rows, row, (below, equal) -> below + equal)),
            new Case(
                    VALUE.rank(RankMethod.AVERAGE),
                    (rows, row) -> ranked(rows, row, (below, equal) -> below + (equal + 1) / 2)),
            new Case(
                    VALUE.rank(RankMethod.ORDINAL),
                    (rows, row) -> ranked(
                            rows, row, (below, equal) -> below + equalValues(rows.subList(0, row + 1), rows.get(row)))),
            new Case(VALUE.isDuplicated(), (rows, row) -> equalValues(rows, rows.get(row)) > 1 ? 1.0 : 0.0),
            new Case(
                    VALUE.isFirstDistinct(),
                    (rows, row) -> equalValues(rows.subList(0, row), rows.get(row)) == 0 ? 1.0 : 0.0),
            new Case(rowIndex(), (rows, row) -> (double) row));

    @ParameterizedTest
    @EnumSource(VerbTesting.Mode.class)
    void expressionsAreTheirDefinitions(VerbTesting.Mode mode) {
        Random random = new Random(mode.ordinal());
        List<Reading> readings = new ArrayList<>();
        for (int row = 0; row < 700; row++) {
            // One long partition and many short ones, with long gaps and short ones.
            int key = random.nextBoolean() ? 0 : random.nextInt(80);
            boolean isNull = random.nextInt(4) == 0 || (row > 300 && row < 330);
            readings.add(new Reading(
                    key,
                    random.nextInt(20) == 0 ? null : (Long) (row * 37L % 701),
                    isNull ? null : (Double) (1 + random.nextInt(60) / 4.0)));
        }
        try (Firepanda fp = mode.open()) {
            DataFrame frame = fp.fromRecords(Reading.class, readings);
            for (Case each : CASES) {
                check(frame, each.expression, expected(readings, each.definition, reading -> 0));
                check(frame, each.expression.over("key"), expected(readings, each.definition, Reading::key));
                check(frame.head(0), each.expression.over("key"), List.of());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1 << 20, 1 << 30})
    void aLongFrameIsCarriedAcrossSlices(long memory) {
        int size = 300_000;
        try (Firepanda fp = Firepanda.builder().threads(2).open()) {
            Internals.session(fp).memory().capBudgets(memory);
            DataFrame result = fp.query(
                            "SELECT range AS i, CASE WHEN range % 140000 < 3 THEN range END AS x FROM range(?)", size)
                    .select(
                            col("i").ewmMean(0.5, false).as("mean"),
                            col("x").interpolate().as("line"),
                            col("i").qcut(4).as("bin"))
                    .collect();
            double[] means = result.column("mean").toDoubleArray();
            assertThat(IntStream.range(100, size).filter(row -> Math.abs(means[row] - (row - 1)) > 1e-6))
                    .isEmpty();
            assertThat(result.dropNulls().column("line").toDoubleArray())
                    .isEqualTo(IntStream.range(0, 280_003).asDoubleStream().toArray());
            assertThat(result.column("bin").toIntArray())
                    .isEqualTo(IntStream.range(0, size)
                            .map(row -> 1 + row / (size / 4))
                            .toArray());
        }
    }

    @Test
    void aSortBelowIsKeptWhenOnlyAnAggregateIsAbove() {
        try (Firepanda fp = Firepanda.open()) {
            LazyFrame falling = fp.range(0, 3)
                    .sort(col("range").desc())
                    .select(col("range").ewmMean(0.5, false).as("mean"));
            assertThat(rows(falling.select(col("mean").sum()))).containsExactly("[4.25]");
        }
    }

    @Test
    void anOuterFrameChangesNeitherRanksNorDuplicates() {
        try (Firepanda fp = Firepanda.open()) {
            Window ownRow = Exprs.window().orderBy(col("range")).rowsBetween(0, 0);
            Expr half = col("range").intDiv(2);
            assertThat(rows(fp.range(0, 3)
                            .select(
                                    half.rank(RankMethod.MAX).over(ownRow),
                                    half.isDuplicated().over(ownRow))))
                    .containsExactly("[2, true]", "[2, true]", "[3, false]");
        }
    }

    @Test
    void edgesOfTheDomain() {
        try (Firepanda fp = Firepanda.open()) {
            LazyFrame frame = fp.query(
                    "FROM (VALUES (DATE '2026-01-01', 1.0::DOUBLE), (DATE '2026-01-02', NULL), (DATE '2026-01-05', 5), (DATE '2026-01-06', 'NaN')) t(day, x)");
            Expr x = col("x");
            assertThat(rows(frame.select(
                            x.ewmMean(1),
                            x.interpolateBy(col("day")),
                            x.qcut(2, List.of("low", "high")),
                            x.count().rolling(col("day"), Period.ofDays(2), 2))))
                    .containsExactly(
                            "[1.0, 1.0, low, null]",
                            "[1.0, 2.0, null, null]",
                            "[5.0, 5.0, high, null]",
                            "[NaN, NaN, null, 2]");
            assertThat(rows(frame.head(3)
                            .groupBy(lit(1).as("all"))
                            .agg(x.interpolate().sum())))
                    .containsExactly("[1, 9.0]");
            assertThatThrownBy(() -> frame.select(x.ewmMean(0)))
                    .isInstanceOf(BindingException.class)
                    .hasMessageContaining("alpha");
            assertThatThrownBy(() -> frame.select(x.ewmMean(Double.NaN))).isInstanceOf(BindingException.class);
            assertThatThrownBy(() -> frame.select(x.qcut(List.of(0.5, 0.2))))
                    .isInstanceOf(BindingException.class)
                    .hasMessageContaining("rise");
            assertThatThrownBy(() -> frame.select(col("day").interpolate())).isInstanceOf(BindingException.class);
            assertThatThrownBy(() -> x.avg().rolling(2, 3)).isInstanceOf(BindingException.class);
            assertThatThrownBy(() -> x.rolling(2, 1)).isInstanceOf(BindingException.class);
            assertThatThrownBy(() -> frame.query("SELECT ewm_mean(x, 0.5) OVER (ROWS 2 PRECEDING) FROM self"))
                    .isInstanceOf(BindingException.class)
                    .hasMessageContaining("no frame");
        }
    }

    @Test
    void plansRoundTripThroughJson() {
        try (Firepanda fp = Firepanda.open()) {
            LazyFrame frame = fp.query(
                    "SELECT range % 3 AS key, range AS time, nullif(range % 7, 2) + 1.0 AS value FROM range(50)");
            for (Case each : CASES) {
                LazyFrame query = frame.select(each.expression.over("key"));
                assertThat(rows(fp.planFromJson(query.plan().toJson()))).isEqualTo(rows(query));
            }
        }
    }

    @Test
    void aProgramKeepsItsOwnFunctionOfTheSameName() {
        try (Firepanda fp = Firepanda.open()) {
            fp.registerFunction("ewm_mean", JavaFunction.ofLong(value -> -value));
            assertThat(rows(fp.range(3, 4)
                            .select(call("ewm_mean", col("range")), col("range").ewmMean(0.5))))
                    .containsExactly("[-3, 3.0]");
        }
    }

    private static void check(DataFrame frame, Expr expression, List<Double> expected) {
        assertClose(
                expression.toString(),
                frame.select(expression.cast(DataType.DOUBLE).as("x"))
                        .column("x")
                        .toList(Double.class),
                expected);
    }

    private static List<Double> expected(
            List<Reading> readings, Definition definition, Function<Reading, Integer> key) {
        Map<Integer, List<Reading>> partitions = readings.stream().collect(Collectors.groupingBy(key));
        Map<Integer, Integer> seen = new HashMap<>();
        return readings.stream()
                .map(key)
                .map(own -> definition.at(partitions.get(own), seen.merge(own, 1, Integer::sum) - 1))
                .toList();
    }

    /** Writes out the weight of each value. Without adjustment they are scaled to a sum of 1 after each value. */
    private static Double weighted(List<Reading> rows, int row, double alpha, boolean adjust, boolean variance) {
        double[] values = known(rows, 0, row);
        double[] weights = new double[values.length];
        double following = 1;
        int count = values.length;
        int later = -1;
        for (int other = row; other >= 0; other--) {
            if (rows.get(other).value == null) {
                continue;
            } else if (adjust) {
                weights[--count] = Math.pow(1 - alpha, row - other);
            } else {
                if (later >= 0) {
                    double decay = Math.pow(1 - alpha, later - other);
                    weights[count] = following * alpha / (decay + alpha);
                    following *= decay / (decay + alpha);
                }
                weights[--count] = following;
                later = other;
            }
        }
        if (values.length < (variance ? 2 : 1)) {
            return null;
        }
        double total = Arrays.stream(weights).sum();
        double mean = IntStream.range(0, values.length)
                        .mapToDouble(index -> weights[index] * values[index])
                        .sum()
                / total;
        double squares = IntStream.range(0, values.length)
                .mapToDouble(index -> weights[index] * Math.pow(values[index] - mean, 2))
                .sum();
        return variance
                ? squares
                        / (total
                                - Arrays.stream(weights)
                                                .map(weight -> weight * weight)
                                                .sum()
                                        / total)
                : mean;
    }

    private static Double interpolated(List<Reading> rows, int row) {
        return interpolatedByTime(
                IntStream.range(0, rows.size())
                        .mapToObj(index -> new Reading(0, (long) index, rows.get(index).value))
                        .toList(),
                row);
    }

    private static Double interpolatedByTime(List<Reading> rows, int row) {
        Reading own = rows.get(row);
        if (own.value != null || own.time == null) {
            return own.value;
        }
        List<Reading> known = rows.stream()
                .filter(other -> other.value != null && other.time != null)
                .toList();
        Reading before = known.stream()
                .filter(other -> other.time < own.time)
                .max(Comparator.comparing(Reading::time))
                .orElse(null);
        Reading after = known.stream()
                .filter(other -> other.time > own.time)
                .min(Comparator.comparing(Reading::time))
                .orElse(null);
        return before == null || after == null
                ? null
                : (Double) (before.value
                        + (after.value - before.value) * (own.time - before.time) / (after.time - before.time));
    }

    private static Double bin(List<Reading> rows, int row, int bins) {
        Double value = rows.get(row).value;
        double[] sorted = Arrays.stream(known(rows, 0, rows.size())).sorted().toArray();
        return value == null
                ? null
                : (Double) (1.0
                        + IntStream.range(1, bins)
                                .filter(edge -> {
                                    int scaled = (sorted.length - 1) * edge;
                                    double low = sorted[scaled / bins];
                                    return value
                                            > low
                                                    + (sorted[Math.min(sorted.length - 1, scaled / bins + 1)] - low)
                                                            * (scaled % bins)
                                                            / bins;
                                })
                                .count());
    }

    private static Double ranked(List<Reading> rows, int row, DoubleBinaryOperator place) {
        Double value = rows.get(row).value;
        return value == null
                ? null
                : (Double) place.applyAsDouble(
                        (double) Arrays.stream(known(rows, 0, rows.size()))
                                .filter(other -> other < value)
                                .count(),
                        equalValues(rows, rows.get(row)));
    }

    private static double equalValues(List<Reading> rows, Reading own) {
        return (double) rows.stream()
                .filter(other -> Objects.equals(other.value, own.value))
                .count();
    }

    private static Double meanOfAtLeast(int count, double[] values) {
        return values.length < count
                ? null
                : (Double) Arrays.stream(values).average().orElseThrow();
    }

    private static double[] known(List<Reading> rows, int first, int last) {
        return rows.subList(Math.max(0, first), Math.min(rows.size(), last + 1)).stream()
                .filter(row -> row.value != null)
                .mapToDouble(Reading::value)
                .toArray();
    }
}
