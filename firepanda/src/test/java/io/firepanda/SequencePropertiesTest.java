package io.firepanda;

import static io.firepanda.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.access.Internals;
import io.firepanda.types.DataType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random chains of sequence expressions, against loops over each partition; also unoptimized, and spilled. */
class SequencePropertiesTest {
    private static final int ROWS = 5000;
    private static final int CHAINS = 10;

    record Reading(int key, Instant time, Long value) {}

    /** An expression of a column, and the same as a loop over one partition's values and times. */
    private record Step(UnaryOperator<Expr> expression, Loop loop) {}

    private interface Loop {
        Long at(List<Long> values, List<Instant> times, int row);
    }

    private static final List<Step> STEPS = List.of(
            new Step(value -> value.shift(2), (values, times, row) -> row < 2 ? null : values.get(row - 2)),
            new Step(
                    value -> value.shift(-1),
                    (values, times, row) -> row + 1 < values.size() ? values.get(row + 1) : null),
            new Step(
                    Expr::fillNullForward,
                    (values, times, row) -> known(values, other -> other <= row)
                            .reduce((first, second) -> second)
                            .orElse(null)),
            new Step(
                    Expr::fillNullBackward,
                    (values, times, row) ->
                            known(values, other -> other >= row).findFirst().orElse(null)),
            new Step(
                    Expr::cumSum,
                    (values, times, row) -> known(values, other -> other <= row)
                            .reduce(Long::sum)
                            .orElse(null)),
            new Step(
                    value -> value.min().rolling(3),
                    (values, times, row) -> known(values, other -> other <= row && other > row - 3)
                            .reduce(Long::min)
                            .orElse(null)),
            new Step(
                    Expr::rank,
                    (values, times, row) -> values.get(row) == null
                            ? null
                            : (Long) (1
                                    + known(values, other -> true)
                                            .filter(other -> other < values.get(row))
                                            .count())));

    private static final Step LAST_MINUTE = new Step(
            value -> value.sum().rolling(col("time"), Duration.ofMinutes(1)),
            (values, times, row) -> known(
                            values,
                            other -> times.get(other).isAfter(times.get(row).minusSeconds(60))
                                    && !times.get(other).isAfter(times.get(row)))
                    .reduce(Long::sum)
                    .orElse(null));

    private static Stream<Long> known(List<Long> values, IntPredicate rows) {
        return IntStream.range(0, values.size())
                .filter(rows)
                .mapToObj(values::get)
                .filter(Objects::nonNull);
    }

    @ParameterizedTest
    @CsvSource({"1, false, false", "2, true, false", "3, false, true"})
    void aChainIsItsLoops(long seed, boolean unoptimized, boolean spills) {
        Random random = new Random(seed);
        List<Reading> readings = Stream.generate(() -> new Reading(
                        random.nextInt(200),
                        Instant.ofEpochSecond(random.nextInt(20) * 20L),
                        random.nextInt(4) == 0 ? null : (Long) random.nextLong(9)))
                .limit(ROWS)
                .toList();
        try (Firepanda fp = Firepanda.builder()
                .threads(2)
                .disablePasses(unoptimized ? new String[] {"all"} : new String[0])
                .open()) {
            if (spills) {
                Internals.session(fp).memory().capBudgets(32 << 10);
            }
            DataFrame frame = fp.fromRecords(Reading.class, readings);
            for (int chain = 0; chain < CHAINS; chain++) {
                List<Step> steps = new ArrayList<>(random.ints(1 + random.nextInt(3), 0, STEPS.size())
                        .mapToObj(STEPS::get)
                        .toList());
                if (random.nextBoolean()) {
                    steps.add(random.nextInt(steps.size() + 1), LAST_MINUTE);
                }
                Expr expression = col("value");
                for (Step step : steps) {
                    expression = step.expression().apply(expression);
                }
                DataFrame result = frame.select(
                        expression.over("key").as("chain"), col("key").shift(1).as("before"));
                DataFrame expected = fp.newFrame()
                        .column("chain", DataType.BIGINT, looped(readings, steps))
                        .build();
                assertThat(FrameComparison.exact()
                                .firstDifference(
                                        expected, result.select("chain").cast("chain", DataType.BIGINT)))
                        .as("%s", expression)
                        .isEmpty();
                assertThat(result.tail(ROWS - 1).column("before").toIntArray())
                        .isEqualTo(frame.head(ROWS - 1).column("key").toIntArray());
            }
        }
    }

    private static List<Long> looped(List<Reading> readings, List<Step> steps) {
        Long[] results = new Long[readings.size()];
        for (List<Integer> rows : IntStream.range(0, readings.size())
                .boxed()
                .collect(Collectors.groupingBy(row -> readings.get(row).key()))
                .values()) {
            List<Instant> times =
                    rows.stream().map(row -> readings.get(row).time()).toList();
            List<Long> values =
                    rows.stream().map(row -> readings.get(row).value()).toList();
            for (Step step : steps) {
                List<Long> input = values;
                values = IntStream.range(0, rows.size())
                        .mapToObj(row -> step.loop().at(input, times, row))
                        .toList();
            }
            for (int index = 0; index < rows.size(); index++) {
                results[rows.get(index)] = values.get(index);
            }
        }
        return Arrays.asList(results);
    }
}
