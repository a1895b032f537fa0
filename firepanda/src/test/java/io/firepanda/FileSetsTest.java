package io.firepanda;

import static io.firepanda.FileTesting.shown;
import static io.firepanda.FileTesting.stream;
import static io.firepanda.FileTesting.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSetsTest {
    private final Firepanda fp = Firepanda.builder().threads(3).open();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void filesShareTheirTypesAndMatchColumnsByName() throws IOException {
        write(folder.resolve("0.csv"), "");
        write(folder.resolve("1.csv"), "a,b\n1,7\n");
        write(folder.resolve("2.csv"), "b;a\n007;2.5\n");
        assertThat(shown(fp.scanCsv(folder))).isEqualTo("(a DOUBLE, b VARCHAR) (1.0, 7) (2.5, 007)");

        write(folder.resolve("3.csv"), "a,c\n3,x\n");
        assertThatThrownBy(() -> fp.scanCsv(folder))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("union_by_name");
        assertThat(shown(fp.query("FROM read_csv(?, union_by_name = true)", folder + "/[13].csv")))
                .isEqualTo("(a BIGINT, b BIGINT, c VARCHAR) (1, 7, NULL) (3, NULL, x)");
    }

    @Test
    void jsonFilesShareTheirKeysUnlessColumnsAreGiven() throws IOException {
        List<Path> files = List.of(
                write(folder.resolve("1.json"), "{\"a\":1}"),
                write(folder.resolve("2.json"), "{\"b\":\"x\",\"a\":0.5}"));
        assertThat(shown(fp.readJson(files))).isEqualTo("(a DOUBLE, b VARCHAR) (1.0, NULL) (0.5, x)");
        assertThat(shown(fp.query("FROM read_json(?, columns = {a: 'DECIMAL(3,1)', z: 'INT'})", folder + "/*.json")))
                .isEqualTo("(a DECIMAL(3,1), z INTEGER) (1.0, NULL) (0.5, NULL)");
    }

    @Test
    void partitionsAreColumnsAndAFilterSkipsTheirFiles() throws IOException {
        write(folder.resolve("y=2030/c=a%20b/p.csv"), "v\n1\n");
        write(folder.resolve("y=2031/c=01/p.csv"), "v\n2\n");
        write(folder.resolve("y=__HIVE_DEFAULT_PARTITION__/c=x/p.csv"), "v\n3\n");
        LazyFrame all = fp.query("FROM read_csv(?)", folder + "/**/*.csv");
        assertThat(shown(all)).isEqualTo("(v BIGINT, c VARCHAR, y BIGINT) (1, a b, 2030) (2, 01, 2031) (3, x, NULL)");

        LazyFrame recent = all.filter(Exprs.col("y").gt(2030));
        assertThat(recent.collect().column("v").toList(Long.class)).containsExactly(2L);
        assertThat(recent.explainAnalyze()).contains("skipped 2 of 3 files");
    }

    @Test
    void manyMorselsOfManyFilesKeepTheirOrder() {
        List<Path> files =
                Stream.of("a.csv", "b.csv.gz", "c.csv").map(folder::resolve).toList();
        for (int index = 0; index < files.size(); index++) {
            fp.query(
                            "SELECT range AS n, 'a\"' || chr(10) || 'some text' AS t FROM range(?, ?)",
                            index * 200_000,
                            (index + 1) * 200_000)
                    .writeCsv(files.get(index));
        }
        assertThat(
                        shown(
                                fp.readCsv(files, CsvOptions.defaults())
                                        .query(
                                                "SELECT count(*) AS n, max(abs(gap)) AS gap FROM (SELECT row_number() OVER () - 1 - n AS gap FROM self)")))
                .isEqualTo("(n BIGINT, gap BIGINT) (600000, 0)");
    }

    @Test
    void aChangedFileIsReadAnewIfItsColumnsAreTheSame() throws IOException {
        Path file = write(folder.resolve("a.csv"), "a\n1\n");
        LazyFrame frame = fp.scanCsv(file);
        assertThat(frame.plan()).isEqualTo(fp.scanCsv(file).plan());
        write(file, "a\n1\n2\n");
        assertThat(frame.collect().rowCount()).isEqualTo(2);
        write(file, "a\nx\n");
        assertThatThrownBy(frame::collect).isInstanceOf(DataException.class).hasMessageContaining("has changed");
        Files.delete(file);
        assertThatThrownBy(frame::collect)
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("a.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet", "arrow"})
    void aFolderOrAGlobIsListedOnEachRun(String format) throws IOException {
        IntFunction<Path> add = value -> {
            Path file = folder.resolve(value + "." + format);
            fp.execute("COPY (SELECT " + value + " AS a) TO '" + file + "'");
            return file;
        };
        Function<Path, LazyFrame> scan = switch (format) {
            case "csv" -> fp::scanCsv;
            case "json" -> fp::scanJson;
            case "parquet" -> fp::scanParquet;
            default -> fp::scanIpc;
        };
        Path first = add.apply(1);
        fp.register("files", scan.apply(folder));
        List<LazyFrame> frames = List.of(
                scan.apply(folder),
                scan.apply(folder.resolve("*." + format)).filter(Exprs.col("a").gt(0)),
                fp.table("files"),
                fp.query("FROM files"));
        add.apply(2);
        assertThat(frames)
                .allSatisfy(
                        frame -> assertThat(frame.collect().toList(Long.class)).containsExactly(1L, 2L));
        Files.delete(first);
        assertThat(frames)
                .allSatisfy(
                        frame -> assertThat(frame.collect().toList(Long.class)).containsExactly(2L));
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = write(folder.resolve("a.csv"), "old");
        assertThatThrownBy(() ->
                        fp.query("SELECT 1 // (range - 9000) FROM range(10000)").writeCsv(file))
                .isInstanceOf(DataException.class);
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("a.csv");
        assertThatThrownBy(() -> fp.range(0, 1).writeJson(folder.resolve("no/a.json")))
                .isInstanceOf(FileAccessException.class);
    }

    @Test
    void aSpreadsheetGetsNoFormulas() {
        Path file = folder.resolve("a.csv");
        assertThat(fp.execute("COPY (SELECT '=1+1' AS \"@a\", -1 AS b) TO '" + file + "' (SPREADSHEET true)"))
                .isOne();
        assertThat(file).usingCharset("UTF-8").hasContent("\uFEFF\"'@a\",b\n\"'=1+1\",-1\n");
    }

    @Test
    void withoutFileAccessOnlyStreamsAreRead() throws IOException {
        try (Firepanda closed =
                Firepanda.builder().fileAccess(false).tempDirectory(folder).open()) {
            assertThat(closed.readCsv(stream("a\n1\n")).rowCount()).isOne();
            assertThat(folder).isEmptyDirectory();
            Path file = write(folder.resolve("a.csv"), "a\n1\n");
            assertThatThrownBy(() -> closed.scanCsv(file)).isInstanceOf(FileAccessException.class);
            assertThatThrownBy(() -> closed.range(0, 1).writeCsv(file)).isInstanceOf(FileAccessException.class);
        }
    }
}
