package io.firepanda.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import io.firepanda.FrameComparison;
import io.firepanda.LazyFrame;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Frames to and from Spark's own rows. */
class DatasetsTest {
    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void everyTypeThatBothHaveGoesThereAndBack() {
        LazyFrame values = fp.query("""
                SELECT CASE WHEN range <> 1 THEN COLUMNS(*) END FROM (SELECT range, true b, -5::TINYINT t, 6::SMALLINT s, 7 i, 1.5::FLOAT f,
                    'nan'::DOUBLE d, -1.25::DECIMAL(9,2) narrow, 12345678901234567890.123::DECIMAL(30,3) wide, 'naïve' v, '\\xFF\\x00'::BLOB bytes,
                    DATE '1500-03-01' julian, TIMESTAMP '1500-03-01 01:02:03.456789' ts, TIMESTAMPTZ '2024-03-31 01:30:00+02' tz,
                    INTERVAL '1 month 2 days 3 seconds' span, [1, NULL] l, {'a': [DATE '2020-01-01'], 'b': NULL::VARCHAR} st,
                    MAP {'k': 1, 'j': NULL} m FROM range(4))""");
        LazyFrame back = LocalSpark.RUNNER.scan(fp, LocalSpark.DIVIDED.toDataset(values));
        FrameComparison.exact().assertEqual(values, back);
        LocalSpark.assertSameOrder(LocalSpark.RUNNER, back);
    }

    @Test
    void otherTypesAreWidenedOrRefused() {
        Dataset<Row> widened = LocalSpark.RUNNER.toDataset(fp.query("""
                SELECT 255::UTINYINT a, 18446744073709551615::UBIGINT b, 5::HUGEINT c, '00000000-0000-0000-0000-000000000001'::UUID d,
                    'y'::ENUM('x', 'y') e, '{}'::JSON f, '2020-01-01 00:00:01'::TIMESTAMP_S g, [1, 2]::INTEGER[2] h"""));
        assertThat(widened.selectExpr("concat_ws('|', a, b, c, d, e, f, g, size(h))")
                        .first()
                        .getString(0))
                .isEqualTo(
                        "255|18446744073709551615|5|00000000-0000-0000-0000-000000000001|y|{}|2020-01-01 00:00:01|2");
        assertThatThrownBy(() -> LocalSpark.RUNNER.toDataset(fp.query("SELECT TIME '01:00'")))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("TIME");
        assertThatThrownBy(() -> LocalSpark.RUNNER.scan(fp, LocalSpark.SESSION.sql("SELECT parse_json('1')")))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("VARIANT");
        assertThatThrownBy(() -> LocalSpark.RUNNER
                        .toDataset(fp.query("SELECT 'infinity'::DATE"))
                        .collectAsList())
                .hasRootCauseInstanceOf(DataException.class);
    }

    @Test
    void aDatasetIsQueriedBesideAFrame() {
        fp.register(
                "theirs",
                LocalSpark.RUNNER.scan(
                        fp,
                        LocalSpark.SESSION.sql(
                                "SELECT id, id % 4 AS `a.b`, INTERVAL '25' HOUR AS span FROM range(0, 1000, 1, 3)")));
        LazyFrame joined = fp.query(
                "SELECT \"a.b\", count(*), max(span)::VARCHAR FROM theirs JOIN range(500) ON id = range GROUP BY 1 ORDER BY 1");
        assertThat(LocalSpark.DIVIDED.collect(joined).row(3).toString()).contains("125", "1 day 01:00:00");
        assertThat(LocalSpark.DIVIDED
                        .collect(fp.query("SELECT count(*) FROM theirs"))
                        .item(Long.class))
                .isEqualTo(1000);
    }
}
