package io.firepanda;

import static io.firepanda.Exprs.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What only a collected frame does: single values, maps, matrices, partitions and transposing. */
class CollectedFramesTest {
    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    private DataFrame query(String sql) {
        return fp.query(sql).collect();
    }

    private static List<List<Object>> cells(DataFrame frame) {
        return frame.rows().map(Row::toList).toList();
    }

    @Test
    void aFrameWithARepeatedNameCanBeRunAgainAndCompared() {
        DataFrame twice = query("SELECT 1 AS x, 2 AS x");
        assertThat(twice.lazy().collect().schema().names()).containsExactly("x", "x");
        assertThat(FrameComparison.exact().firstDifference(twice, query("SELECT 1 AS x, 2 AS x")))
                .isEmpty();
        assertThat(FrameComparison.exact().ignoringRowOrder().firstDifference(twice, query("SELECT 1 AS x, 3 AS x")))
                .isPresent();
    }

    @Test
    void anItemIsTheOnlyValue() {
        assertThat(fp.range(0, 5).select(count()).collect().item(Long.class)).isEqualTo(5L);
        assertThat(query("SELECT 5::BIGINT").item(int.class)).isEqualTo(5);
        assertThat(query("SELECT 'a'").item()).isEqualTo("a");
        assertThat(query("SELECT NULL::INT").item(Integer.class)).isNull();
        assertThatThrownBy(() -> query("SELECT NULL::INT").item(int.class)).isInstanceOf(DataException.class);
        assertThatThrownBy(() -> query("SELECT 1.5").item(Long.class)).isInstanceOf(DataException.class);
        assertThatThrownBy(() -> query("FROM range(0)").item(Long.class))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("0 rows, 1 column");
        assertThatThrownBy(() -> query("SELECT 1, 2").item()).hasMessageContaining("1 row, 2 columns");
    }

    @Test
    void rowsAreMapsInTheOrderOfTheColumns() {
        DataFrame frame = query("FROM (VALUES (1, 'x'), (2, NULL)) t(b, a)");
        assertThat(frame.toMaps()).hasToString("[{b=1, a=x}, {b=2, a=null}]");
        assertThat(frame.head(0).toMaps()).isEmpty();
        assertThat(query("FROM range(300000)").row(250_001).toMap()).isEqualTo(Map.of("range", 250_001L));
        assertThatThrownBy(() -> frame.row(2)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aMatrixHasARowForEachRow() {
        DataFrame frame = query(
                "SELECT range AS i, range / 4 AS d, range % 2 = 0 AS b, (range * 0.1)::DECIMAL(38,1) AS m FROM range(130000)");
        double[][] doubles = frame.toDoubleMatrix();
        float[][] floats = frame.toFloatMatrix();
        assertThat(doubles.length).isEqualTo(130_000);
        for (int row = 0; row < doubles.length; row += 97) {
            assertThat(doubles[row]).containsExactly(row, row / 4.0, 1 - row % 2, row / 10.0);
            assertThat(floats[row]).containsExactly(row, row / 4f, 1 - row % 2, row / 10f);
        }
        assertThat(frame.head(0).toDoubleMatrix()).isEmpty();
        assertThat(query("SELECT 'nan'::DOUBLE, 0.1::DOUBLE").toFloatMatrix()[0])
                .containsExactly(Float.NaN, 0.1f);
    }

    @Test
    void aMatrixRefusesNullsTextAndOverflow() {
        assertThatThrownBy(() -> query("SELECT nullif(range, 5000) AS x FROM range(6000)")
                        .toDoubleMatrix())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("row 5000", "\"x\"", "dropNulls");
        assertThatThrownBy(() -> query("SELECT '1' AS s").toDoubleMatrix())
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("\"s\" is VARCHAR");
        assertThatThrownBy(() -> query("SELECT 1e300 AS big").toFloatMatrix())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("\"big\"");
    }

    @Test
    void transposingSwapsRowsAndColumns() {
        DataFrame frame = query("FROM (VALUES ('north', 1, 2.5::DOUBLE), ('south', NULL, 4)) t(region, q1, q2)");
        FrameComparison.exact()
                .assertEqual(
                        query(
                                "FROM (VALUES ('q1', 1::DOUBLE, NULL), ('q2', 2.5, 4::DOUBLE)) t(\"column\", north, south)"),
                        frame.transpose("REGION"));
        assertThat(frame.transpose().schema().names()).containsExactly("column", "column_0", "column_1");
        assertThat(cells(frame.transpose())).hasToString("[[region, north, south], [q1, 1, null], [q2, 2.5, 4.0]]");
        assertThat(cells(frame.head(0).transpose())).hasToString("[[region], [q1], [q2]]");
        assertThat(query("SELECT [range] AS l FROM range(3000)")
                        .transpose()
                        .row(0)
                        .get("column_2999"))
                .isEqualTo(List.of(2999L));
    }

    @Test
    void transposingRefusesNamesThatAreMissingOrRepeat() {
        assertThatThrownBy(
                        () -> query("FROM (VALUES ('a', 1), ('A', 2)) t(k, v)").transpose("k"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("two columns");
        assertThatThrownBy(() -> query("SELECT NULL AS k, 1").transpose("k")).isInstanceOf(DataException.class);
        assertThatThrownBy(() -> query("SELECT 'a' AS k").transpose("k")).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> query("FROM range(100001)").transpose()).isInstanceOf(LimitExceededException.class);
    }

    @Test
    void partitionsEqualAPlainGrouping() {
        DataFrame frame = query(
                "SELECT range AS id, nullif((range * 7919 + 5) % 13, 3) AS k, 'v' || range % 3 AS s FROM range(140000)");
        Map<List<Object>, List<List<Object>>> expected = new LinkedHashMap<>();
        cells(frame)
                .forEach(row -> expected.computeIfAbsent(row.subList(1, 3), key -> new ArrayList<>())
                        .add(row));
        Map<List<Object>, DataFrame> parts = frame.partitionBy("k", "s");
        assertThat(parts.keySet()).containsExactlyElementsOf(expected.keySet());
        parts.forEach((key, part) -> assertThat(cells(part)).isEqualTo(expected.get(key)));
    }

    @Test
    void aPartitionOfOneColumnHasItsValueAsTheKey() {
        DataFrame frame = query("FROM (VALUES (2, 0.0::DOUBLE), (NULL, 'nan'), (1, -0.0::DOUBLE), (2, 'nan')) t(k, d)");
        assertThat(frame.partitionBy("k").keySet()).containsExactly(2, null, 1);
        assertThat(frame.partitionBy("k", Long.class).get(2L).rowCount()).isEqualTo(2);
        assertThat(frame.partitionBy("d").values())
                .extracting(DataFrame::rowCount)
                .containsExactly(2L, 2L);
        assertThat(frame.head(0).partitionBy("k")).isEmpty();
        assertThatThrownBy(() -> frame.partitionBy("z")).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> query("SELECT 'a'::BLOB AS b").partitionBy("b"))
                .isInstanceOf(UnsupportedFeatureException.class);
    }
}
