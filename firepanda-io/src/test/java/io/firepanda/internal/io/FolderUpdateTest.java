package io.firepanda.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.internal.io.FolderUpdate.Mode;
import io.firepanda.internal.io.filesystem.FileOutput;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FolderUpdateTest {
    private static final Map<String, String> OLD = Map.of("k=1/data_0.csv", "old 1", "k=2/data_0.csv", "old 2");

    @TempDir
    Path folder;

    @BeforeEach
    void fill() throws IOException {
        for (Map.Entry<String, String> file : OLD.entrySet()) {
            Files.createDirectories(folder.resolve(file.getKey()).getParent());
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
    }

    @Test
    void nothingIsVisibleBeforeTheCommit() throws IOException {
        try (FolderUpdate update = new FolderUpdate(StoragePath.of(folder), Mode.OVERWRITE, ".csv")) {
            write(update, "k=1");
            Map<String, String> visible = contents(folder);
            visible.keySet().removeIf(name -> name.startsWith("."));
            assertThat(visible).isEqualTo(OLD);
            update.commit();
        }
        assertThat(contents(folder)).isEqualTo(Map.of("k=1/data_0.csv", "new"));
    }

    @ParameterizedTest
    @EnumSource(names = {"APPEND", "OVERWRITE", "OVERWRITE_OR_IGNORE"})
    void aCommitThatFailsHalfWayIsTakenBack(Mode mode) throws IOException {
        try (FolderUpdate update = new FolderUpdate(StoragePath.of(folder), mode, ".csv")) {
            write(update, "k=1");
            write(update, "k=3");
            write(update, "k=" + "too long".repeat(100));
            assertThatThrownBy(update::commit).isInstanceOf(IOException.class);
        }
        assertThat(contents(folder)).isEqualTo(OLD);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("k=1", "k=2");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anOverwriteRemovesALinkAndNotWhatItLeadsTo(@TempDir Path other) throws IOException {
        Files.createSymbolicLink(other.resolve("k=9"), folder);
        try (FolderUpdate update = new FolderUpdate(StoragePath.of(other), Mode.OVERWRITE, ".csv")) {
            update.commit();
        }
        assertThat(other).isEmptyDirectory();
        assertThat(contents(folder)).isEqualTo(OLD);
    }

    @Test
    void aFileSystemThatCannotRenameAFolderIsOverwrittenToo() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
            for (String partition : List.of("k=1", "k=2")) {
                try (FolderUpdate update =
                        new FolderUpdate(StoragePath.of(zip.getPath("/out")), Mode.OVERWRITE, ".csv")) {
                    write(update, partition);
                    update.commit();
                }
            }
            assertThat(contents(zip.getPath("/out"))).isEqualTo(Map.of("k=2/data_0.csv", "new"));
        }
    }

    private static void write(FolderUpdate update, String partition) throws IOException {
        try (FileOutput file = update.add(List.of(partition)).create()) {
            file.stream().write("new".getBytes(StandardCharsets.UTF_8));
            file.commit();
        }
    }

    private static Map<String, String> contents(Path root) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                contents.put(root.relativize(file).toString().replace('\\', '/'), Files.readString(file));
            }
        }
        return contents;
    }
}
