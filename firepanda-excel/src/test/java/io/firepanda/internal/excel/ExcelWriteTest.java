package io.firepanda.internal.excel;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class ExcelWriteTest extends WorkbookFixture {
    private void write(String query) {
        db.execute(sql("COPY (" + query + ") TO $ (HEADER)"));
    }

    private String sheetXml() throws IOException {
        try (ZipFile zip = new ZipFile(file().toFile())) {
            return new String(
                    zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")).readAllBytes(),
                    StandardCharsets.UTF_8);
        }
    }

    /** Writes a query's rows, and copies them into a table of the same types. */
    private void assertComesBack(String query) {
        write(query);
        db.execute("CREATE OR REPLACE TABLE back AS FROM (" + query + ") LIMIT 0");
        db.execute(sql("COPY back FROM $ (HEADER)"));
        assertThat(table("FROM back")).isEqualTo(table(query));
        db.execute("DROP TABLE back");
    }

    @Test
    void writesEachTypeAsItsKindOfCell() {
        write("SELECT 1 i, 1.25 m, true b, DATE '2024-02-29' d, TIME '01:02:03.5' t, TIMESTAMP '2024-01-01 00:00:00' s,"
                + " TIMESTAMPTZ '2024-01-01 12:00:00+02' z, [1, 2] l, NULL::INT n");
        assertThat(table("FROM $"))
                .containsExactly(
                        "i DOUBLE|m DOUBLE|b BOOLEAN|d DATE|t TIME|s TIMESTAMP|z TIMESTAMP|l VARCHAR|n DOUBLE",
                        "1.0|1.25|true|2024-02-29|01:02:03.500|2024-01-01T00:00|2024-01-01T10:00|[1, 2]|null");
    }

    @Test
    void writesNoHeaderUnlessAsked() {
        db.execute(sql("COPY (SELECT 1 AS n) TO $ (FORMAT xlsx, SHEET 'P&L <1>')"));
        assertThat(table("FROM read_xlsx($, sheet = 'P&L <1>')")).containsExactly("A1 DOUBLE", "1.0");
        for (String name : List.of("", "a/b", "''a", "x".repeat(32))) {
            assertRefused("COPY (SELECT 1) TO $ (SHEET '" + name + "')", BindingException.class, "option sheet");
        }
    }

    @Test
    void anEmptyResultKeepsItsHeader() {
        write("SELECT 1 AS n WHERE false");
        assertThat(table("FROM $")).containsExactly("n DOUBLE");
    }

    @Test
    void textIsNeverAFormula() throws IOException {
        assertComesBack(
                "SELECT unnest(['=1+1', '+1', '-1', '@SUM(A1)', '007', '#N/A', '</t></is><f>1</f>']) AS \"=A2\"");
        assertThat(sheetXml()).doesNotContain("<f>", "<v>").containsPattern("<c r=\"A2\" s=\"[1-9]\" t=\"inlineStr\"");
    }

    @Test
    void everyCharacterComesBack() throws IOException {
        assertComesBack(
                "SELECT i, ' a' || chr(i::INT) || ' ' AS s FROM (FROM range(160) UNION ALL VALUES (65534), (65535), (128512)) t(i) ORDER BY i");
        assertThat(sheetXml()).contains("xml:space=\"preserve\"");
        assertComesBack(
                "SELECT 1 AS n, unnest(['', NULL, '_x0041_', '_x005F_x0041_', '_x0041' || chr(1), repeat(chr(1), 32767)]) AS s");
    }

    @Test
    void whatExcelCannotHoldIsWrittenAsText() throws IOException {
        assertComesBack("""
                FROM (VALUES
                  (9007199254740992, 0.1::DECIMAL(38, 20), 0.1::DOUBLE, DATE '1900-01-01', '2024-01-01'::TIMESTAMP_NS),
                  (9007199254740993, 0.12345678901234567891, 'nan', DATE '1899-12-31', '2024-01-01 00:00:00.000000001'),
                  (-9223372036854775807, 5, '-inf', DATE '10000-01-01', '1800-01-01'),
                  (-7, -0.5, 1e300, DATE '1900-02-28', '1900-03-01'),
                  (0, 0, 5e-324, DATE 'infinity', 'infinity'))""");
        assertThat(sheetXml())
                .contains("<v>9007199254740992</v>", ">9007199254740993</t>", ">1899-12-31</t>", "<v>59.0</v>");
    }

    @Test
    void warnsOfValuesThatBecomeText() {
        try (QueryContext context = new QueryContext(Settings.defaults(), new MemoryPool(1 << 20));
                BatchSink sink = new ExcelFormat()
                        .create(
                                OutputStream.nullOutputStream(),
                                Schema.of(new Field("id", DataType.BIGINT)),
                                new Options(Map.of()),
                                context)) {
            sink.write(new VectorBatch(Value.bigint(1L << 53).toVector()).withSize(1));
            assertThat(context.warnings()).isEmpty();
            sink.write(new VectorBatch(Value.bigint(Long.MAX_VALUE).toVector()).withSize(1));
            assertThat(context.warnings()).singleElement().asString().contains("id", "as text, from A2");
        }
    }

    @Test
    void timesComeBackToTheMicrosecond() {
        assertComesBack(
                "SELECT TIMESTAMP '1900-01-01' + to_microseconds(i * 51234567890123) AS s,"
                        + " TIME '00:00:00' + to_microseconds(i * i * 27) AS t, date_trunc('millisecond', s) AS ms FROM range(4900) r(i)");
        assertThat(table("FROM $ LIMIT 0")).containsExactly("s TIMESTAMP|t TIME|ms TIMESTAMP");
    }

    @Test
    void fillsASheetAndRefusesOneRowMore() {
        db.execute(sql("COPY (FROM range(1048576)) TO $"));
        assertRefused("COPY (FROM range(1048576)) TO $ (HEADER)", LimitExceededException.class, "1048576 rows");
        assertThat(table("SELECT count(*), sum(A1)::BIGINT FROM $")).endsWith("1048576|549755289600");
    }

    @Test
    void refusesTooManyColumnsAndTooLongAText() {
        String columns = IntStream.rangeClosed(0, 16_384)
                .mapToObj(index -> "1 c" + index)
                .collect(joining(","));
        assertRefused("COPY (SELECT " + columns + ") TO $", LimitExceededException.class, "16384 columns");
        assertRefused("COPY (SELECT 1, repeat('x', 32768)) TO $", LimitExceededException.class, "B1 would have 32768");
        assertThat(folder).isEmptyDirectory();
    }
}
