package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files of a {@code java.nio} file system that is not the default one. */
class FileSystemsTest {
    private static final String ROWS = "SELECT range AS id, 'r' || range AS name FROM range(5000)";

    private final Firepanda instance = Firepanda.open();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        instance.close();
    }

    private FileSystem zip() throws IOException {
        return FileSystems.newFileSystem(folder.resolve("data.zip"), Map.of("create", "true"));
    }

    @Test
    void everyFormatIsWrittenToAndReadFromAZip() throws IOException {
        DataFrame expected = instance.query(ROWS).collect();
        try (FileSystem zip = zip()) {
            instance.query("SELECT 'old' AS content").writeParquet(zip.getPath("t.parquet"));
            expected.writeParquet(zip.getPath("t.parquet"));
            expected.writeIpc(zip.getPath("t.arrow"));
            expected.writeCsv(zip.getPath("t.csv.gz"));
            expected.writeJson(zip.getPath("t.jsonl"));
        }
        try (FileSystem zip = zip();
                Stream<Path> entries = Files.list(zip.getPath("/"))) {
            assertThat(entries).hasSize(4);
            assertThat(List.of(
                            instance.scanParquet(zip.getPath("t.parquet")),
                            instance.scanIpc(zip.getPath("t.arrow")),
                            instance.scanCsv(zip.getPath("t.csv.gz")),
                            instance.scanJson(zip.getPath("t.jsonl"))))
                    .allSatisfy(scan ->
                            assertThat(scan.collect().toList(Named.class)).isEqualTo(expected.toList(Named.class)));
        }
    }

    record Named(long id, String name) {}

    @Test
    void globsAndPartitionFoldersWorkInAZip() throws IOException {
        try (FileSystem zip = zip()) {
            for (int id : new int[] {1, 2}) {
                Path partition = Files.createDirectories(zip.getPath("/sales/id=" + id));
                instance.query("SELECT 'r' || ? AS name", id).writeParquet(partition.resolve("part.parquet"));
            }
            assertThat(instance.scanParquet(zip.getPath("/sales/*/*.parquet"))
                            .collect()
                            .toList(Named.class))
                    .containsExactly(new Named(1, "r1"), new Named(2, "r2"));
        }
    }

    @Test
    void aClosedFileSystemIsAFileError() throws IOException {
        LazyFrame scan;
        try (FileSystem zip = zip()) {
            instance.query(ROWS).writeParquet(zip.getPath("t.parquet"));
            scan = instance.scanParquet(zip.getPath("t.parquet"));
        }
        assertThatThrownBy(scan::collect)
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("file system has been closed");
    }

    @Test
    void aPlanDoesNotConfuseAZipsPathWithALocalOne() throws IOException {
        Path local = folder.resolve("t.parquet");
        instance.query(ROWS).writeParquet(local);
        try (FileSystem zip = zip()) {
            Path zipped =
                    Files.createDirectories(zip.getPath(folder.toString())).resolve("t.parquet");
            instance.query(ROWS + " LIMIT 1").writeParquet(zipped);
            assertThat(instance.scanParquet(zipped).plan())
                    .isNotEqualTo(instance.scanParquet(local).plan());
            assertThat(instance.scanParquet(local).plan().toJson()).contains("t.parquet");
            assertThat(instance.scanParquet(zipped).plan().toJson()).doesNotContain("t.parquet");
            assertThatThrownBy(() -> instance.scanParquet(List.of(local, zipped)))
                    .isInstanceOf(UnsupportedFeatureException.class)
                    .hasMessageContaining("several file systems");
        }
    }
}
