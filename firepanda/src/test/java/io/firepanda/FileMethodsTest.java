package io.firepanda;

import static io.firepanda.FileTesting.shown;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileMethodsTest {
    private final Firepanda fp = Firepanda.builder().threads(2).open();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void streamsNeedNoFileAccessAndStayOpen() {
        try (Firepanda closed =
                Firepanda.builder().fileAccess(false).tempDirectory(folder).open()) {
            LazyFrame rows = closed.query("SELECT range AS a, 'x' || range AS b FROM range(3)");
            assertThat(List.of(
                            closed.readCsv(written(rows::writeCsv)),
                            closed.readJson(written(rows::writeJson)),
                            closed.readParquet(written(rows::writeParquet)),
                            closed.readIpc(written(rows::writeIpc))))
                    .allSatisfy(frame -> assertThat(shown(frame)).isEqualTo(shown(rows)));
            assertThatThrownBy(() -> rows.writeParquet(
                            new ByteArrayOutputStream(),
                            ParquetOptions.defaults().partitionBy("a")))
                    .isInstanceOf(UnsupportedFeatureException.class)
                    .hasMessageContaining("to a stream");
        }
    }

    @Test
    void aStreamThatFailsGivesATypedError() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        assertThatThrownBy(() -> fp.range(0, 3).writeCsv(closed)).isInstanceOf(FileAccessException.class);
    }

    @Test
    void stringsArePathsAndGlobs() {
        fp.range(0, 2).writeJson(folder + "/a.json");
        fp.range(2, 3).writeJson(folder + "/b.json");
        assertThat(shown(fp.readJson(
                        folder + "/*.json",
                        JsonOptions.defaults().schema(Schema.of(new Field("range", DataType.TINYINT))))))
                .isEqualTo("(\"range\" TINYINT) (0,) (1,) (2,)");
    }

    @Test
    void optionsAreValuesAndApplyToOneDirection() {
        assertThat(ParquetOptions.defaults().unionByName(true))
                .isEqualTo(ParquetOptions.defaults().option("UNION_BY_NAME", "true"))
                .isNotEqualTo(JsonOptions.defaults().unionByName(true));
        assertThatThrownBy(
                        () -> fp.scanParquet(folder, ParquetOptions.defaults().rowGroupSize(1)))
                .isInstanceOf(UnsupportedFeatureException.class);
    }

    @Test
    void excelNamesItsArtifact() {
        Path file = folder.resolve("a.xlsx");
        assertThatThrownBy(() -> fp.readExcel(file, ExcelOptions.defaults().sheet("Sales")))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("firepanda-excel");
        assertThatThrownBy(() -> fp.range(0, 1).writeExcel(file)).hasMessageContaining("firepanda-excel");
    }

    @Test
    void onlyArrowHasNoEndOfTheDay() {
        LazyFrame end = fp.query("SELECT TIME '24:00:00' AS t");
        end.writeParquet(folder.resolve("a.parquet"));
        assertThat(shown(fp.scanParquet(folder))).isEqualTo(shown(end));
        assertThatThrownBy(() -> fp.query("SELECT [TIME '24:00:00'] AS t").writeIpc(folder.resolve("a.arrow")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("24:00");
    }

    @Test
    void footersAreTables() {
        String file = folder + "/a.parquet";
        fp.query("SELECT range::DECIMAL(9,2) AS d, [range::VARCHAR] AS l FROM range(3)")
                .writeParquet(file, ParquetOptions.defaults().rowGroupSize(2).compression("zstd"));
        assertThat(fp.query(
                                "SELECT concat_ws(' ', name, type, num_children, logical_type) FROM parquet_schema(?)",
                                file)
                        .collect()
                        .toList(String.class))
                .containsExactly(
                        "schema 2",
                        "d INT32 DecimalType(scale=2, precision=9)",
                        "l 1 ListType()",
                        "list 1",
                        "element BYTE_ARRAY StringType()");
        assertThat(fp.query("""
                        SELECT concat_ws(' ', row_group_id, num_values, path_in_schema, stats_max_value, compression)
                        FROM parquet_metadata(?)""", folder.toString()).collect().toList(String.class))
                .containsExactly(
                        "0 2 d 1.00 ZSTD",
                        "0 2 l, list, element 1 ZSTD",
                        "1 1 d 2.00 ZSTD",
                        "1 1 l, list, element 2 ZSTD");
        fp.range(0, 9).writeCsv(file);
        assertThatThrownBy(() -> fp.query("FROM parquet_schema(?)", file))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("a.parquet");
    }

    private static InputStream written(ToLongFunction<OutputStream> writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream() {
            @Override
            public void close() {
                throw new AssertionError("The stream is the caller's");
            }
        };
        assertThat(writer.applyAsLong(bytes)).isEqualTo(3);
        return new ByteArrayInputStream(bytes.toByteArray());
    }
}
