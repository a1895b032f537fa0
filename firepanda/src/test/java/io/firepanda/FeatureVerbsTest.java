package io.firepanda;

import static io.firepanda.Exprs.allHorizontal;
import static io.firepanda.Exprs.anyHorizontal;
import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.concatStr;
import static io.firepanda.Exprs.count;
import static io.firepanda.Exprs.lit;
import static io.firepanda.Exprs.maxHorizontal;
import static io.firepanda.Exprs.meanHorizontal;
import static io.firepanda.Exprs.minHorizontal;
import static io.firepanda.Exprs.sumHorizontal;
import static io.firepanda.VerbTesting.assertClose;
import static io.firepanda.VerbTesting.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The verbs that prepare a model's input, against plain Java. */
class FeatureVerbsTest {
    record Sample(int id, Integer a, Double b, String color) {}

    private final Firepanda fp = Firepanda.builder().threads(2).open();
    private final List<Sample> samples = samples();
    private final DataFrame frame = fp.fromRecords(Sample.class, samples);

    @AfterEach
    void close() {
        fp.close();
    }

    private static List<Sample> samples() {
        Random random = new Random(5);
        List<String> colors = Arrays.asList("red", "Red", "blue", null);
        return IntStream.range(0, 501)
                .mapToObj(id -> new Sample(
                        id,
                        random.nextInt(4) == 0 ? null : (Integer) random.nextInt(10),
                        random.nextInt(4) == 0 ? null : (Double) (id / 100 + random.nextInt(8) / 2.0),
                        colors.get(random.nextInt(4))))
                .toList();
    }

    private <T> List<T> column(Expr expression, Class<T> type) {
        return frame.select(expression).toList(type);
    }

    @Test
    void cutFindsEachNumbersBin() {
        assertThat(column(col("b").cut(1.5, 5), String.class))
                .isEqualTo(samples.stream()
                        .map(Sample::b)
                        .map(b -> b == null ? null : b <= 1.5 ? "(-inf, 1.5]" : b <= 5 ? "(1.5, 5]" : "(5, inf]")
                        .toList());
        assertThat(column(col("a").cutLeftClosed(List.of(3)), String.class))
                .isEqualTo(samples.stream()
                        .map(Sample::a)
                        .map(a -> a == null ? null : a < 3 ? "[-inf, 3)" : "[3, inf)")
                        .toList());
        Expr size =
                col("a").cut(List.of(2, 6), List.of("small", "medium", "large")).as("size");
        assertThat(rows(frame.select(size).distinct().sort("size")))
                .containsExactly("[small]", "[medium]", "[large]", "[null]");
        assertThat(frame.filter(size.eq("small")).rowCount())
                .isEqualTo(samples.stream()
                        .filter(row -> row.a != null && row.a <= 2)
                        .count());
        assertThat(rows(frame.head(1)
                        .select(
                                lit(Double.NaN).cut(1),
                                lit(Double.POSITIVE_INFINITY).cut(1))))
                .containsExactly("[null, (1, inf]]");
        assertThatThrownBy(() -> col("a").cut(2, 1)).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> col("a").cut(List.of(1), List.of("one"))).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> frame.select(col("color").cut(1))).isInstanceOf(BindingException.class);
    }

    @Test
    void rowsAreGroupedByTheirQuantileBins() {
        assertThat(rows(frame.groupBy(col("id").qcut(4).as("id"))
                        .agg(col("id").max(), count())
                        .sort("id")))
                .containsExactly("[1, 125, 126]", "[2, 250, 125]", "[3, 375, 125]", "[4, 500, 125]");
    }

    @Test
    void dummiesMarkEachValue() {
        DataFrame dummies = frame.toDummies();
        assertThat(dummies.schema().names())
                .containsExactly("id", "a", "b", "color_Red", "color_blue", "color_red_", "color_null");
        List<String> order = Arrays.asList("Red", "blue", "red", null);
        assertThat(rows(dummies.drop("id", "a", "b")))
                .isEqualTo(samples.stream()
                        .map(row -> order.stream()
                                .map(color -> Objects.equals(color, row.color) ? 1 : 0)
                                .toList()
                                .toString())
                        .toList());
        assertThat(rows(frame.select(lit(2).as("n")).head(1).toDummies("n", List.of(3, 2))))
                .containsExactly("[0, 1]");
        assertThat(frame.head(0).toDummies("color").schema().names()).containsExactly("id", "a", "b");
        assertThatThrownBy(() -> fp.range(0, 20_000).toDummies("range")).isInstanceOf(LimitExceededException.class);
    }

    @Test
    void horizontalFunctionsSkipNulls() {
        Map<Expr, Function<DoubleSummaryStatistics, Double>> cases = Map.of(
                sumHorizontal("a", "b"), DoubleSummaryStatistics::getSum,
                meanHorizontal(frame.cols(ColumnSelector.numeric().except("id"))), DoubleSummaryStatistics::getAverage,
                minHorizontal(col("a"), "b"), DoubleSummaryStatistics::getMin,
                maxHorizontal("a", "b"), DoubleSummaryStatistics::getMax);
        cases.forEach((expression, statistic) -> assertClose(
                expression.toString(),
                column(expression, Double.class),
                samples.stream()
                        .map(row -> Stream.<Number>of(row.a, row.b)
                                .filter(Objects::nonNull)
                                .mapToDouble(Number::doubleValue)
                                .summaryStatistics())
                        .map(known -> known.getCount() == 0 ? null : statistic.apply(known))
                        .toList()));
        Expr hundred = lit(100).cast(DataType.TINYINT);
        Expr yes = col("id").eq(0);
        assertThat(rows(frame.head(1)
                        .select(
                                sumHorizontal(Collections.nCopies(1000, hundred))
                                        .as("wide"),
                                sumHorizontal(yes, yes, yes.not()),
                                anyHorizontal(yes, yes.not()),
                                allHorizontal(yes, yes.not()),
                                concatStr("-", "id", lit(null), lit("x")))))
                .containsExactly("[100000, 2, true, false, 0-x]");
        assertThatThrownBy(() -> sumHorizontal("a", 1))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("lit()");
    }

    @Test
    void correlationsArePairwise() {
        List<Function<Sample, Number>> columns = List.of(Sample::id, Sample::a, Sample::b);
        DataFrame matrix = frame.corr();
        assertThat(matrix.column("column").toList(String.class)).containsExactly("id", "a", "b");
        for (int index = 0; index < columns.size(); index++) {
            Function<Sample, Number> own = columns.get(index);
            assertClose(
                    "column " + index,
                    matrix.column(matrix.schema().names().get(index + 1)).toList(Double.class),
                    columns.stream().map(other -> correlation(own, other)).toList());
        }
        assertClose("corr", column(col("a").corr(col("b")), Double.class), List.of(correlation(Sample::a, Sample::b)));
        assertThat(rows(frame.head(0).corr("a"))).containsExactly("[a, null]");
        assertThatThrownBy(() -> frame.corr("a", "color"))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("color");
    }

    private double correlation(Function<Sample, Number> first, Function<Sample, Number> second) {
        List<Sample> pairs = samples.stream()
                .filter(row -> first.apply(row) != null && second.apply(row) != null)
                .toList();
        return coMoment(pairs, first, second)
                / Math.sqrt(coMoment(pairs, first, first) * coMoment(pairs, second, second));
    }

    private static double coMoment(List<Sample> rows, Function<Sample, Number> first, Function<Sample, Number> second) {
        double mean = rows.stream()
                .mapToDouble(row -> first.apply(row).doubleValue())
                .average()
                .orElseThrow();
        return rows.stream()
                .mapToDouble(row -> (first.apply(row).doubleValue() - mean)
                        * second.apply(row).doubleValue())
                .sum();
    }

    @Test
    void aShuffleIsASeededPermutation() {
        List<Sample> shuffled = frame.shuffle(1).toList(Sample.class);
        assertThat(shuffled)
                .containsExactlyInAnyOrderElementsOf(samples)
                .isEqualTo(frame.shuffle(1).toList(Sample.class))
                .isNotEqualTo(frame.shuffle(2).toList(Sample.class));
        assertThat(IntStream.range(1, shuffled.size())
                        .filter(row -> shuffled.get(row).id > shuffled.get(row - 1).id)
                        .count())
                .isBetween(220L, 280L);
    }

    @Test
    void aSplitHasEachRowOnceWhateverTheirOrder() {
        List<DataFrame> parts = frame.split(0.8, 7);
        assertThat(parts).extracting(DataFrame::rowCount).containsExactly(401L, 100L);
        assertThat(parts.get(0).concat(parts.get(1)).toList(Sample.class)).containsExactlyInAnyOrderElementsOf(samples);
        assertThat(rows(frame.lazy().reverse().split(0.8, 7).get(1))).isEqualTo(rows(parts.get(1)));
        assertThat(rows(frame.split(0.8, 8).get(1))).isNotEqualTo(rows(parts.get(1)));
        assertThat(frame.select("color").split(0.5, 1))
                .extracting(DataFrame::rowCount)
                .containsExactly(251L, 250L);
        assertThat(frame.head(0).split(0.5, 1)).extracting(DataFrame::rowCount).containsExactly(0L, 0L);
        assertThatThrownBy(() -> frame.split(80, 1)).isInstanceOf(BindingException.class);
    }

    @Test
    void rowsAreTakenByPosition() {
        long[] positions =
                new Random(1).longs(300, -samples.size(), samples.size()).toArray();
        assertThat(frame.take(positions).toList(Sample.class))
                .isEqualTo(Arrays.stream(positions)
                        .mapToObj(position -> samples.get(Math.floorMod(position, samples.size())))
                        .toList());
        assertThat(frame.take(List.of(3, 0, 3)).column("id").toIntArray()).containsExactly(3, 0, 3);
        assertThat(frame.take().rowCount()).isZero();
        assertThat(frame.reverse().column("id").toIntArray())
                .isEqualTo(IntStream.range(0, 501).map(id -> 500 - id).toArray());
        assertThat(frame.head(0).reverse().rowCount()).isZero();
        assertThatThrownBy(() -> frame.take(0, 501))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("position 501");
        assertThatThrownBy(() -> frame.head(0).take(-1)).isInstanceOf(DataException.class);
        assertThatThrownBy(() -> frame.lazy().take(501).select(count()).collect())
                .isInstanceOf(DataException.class);
    }
}
