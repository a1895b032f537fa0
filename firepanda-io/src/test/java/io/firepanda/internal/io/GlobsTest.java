package io.firepanda.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.source.FileReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class GlobsTest {
    @TempDir
    Path folder;

    @Test
    void aFolderScanPassesOverBookkeepingButNotOverKeys() throws IOException {
        create("a.csv", "_b.csv", "_metadata", "_temporary/0/a.csv", "_id=1/c.csv", "_id=1/_started_1", ".x/d.csv");
        assertThat(expand("")).containsExactly("_id=1/c.csv", "a.csv");
        assertThat(expand("**/*.csv")).containsExactly("_b.csv", "_id=1/c.csv", "a.csv");
        assertThat(expand("*")).containsExactly("_b.csv", "a.csv");
        assertThat(expand("_temporary")).containsExactly("_temporary/0/a.csv");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksAreFollowedAndNoFolderIsReadTwice() throws IOException {
        create("data/k=1/a.csv", "elsewhere/b.csv", "unrelated/c.csv");
        Files.createSymbolicLink(folder.resolve("data/k=2"), folder.resolve("elsewhere"));
        Files.createSymbolicLink(folder.resolve("data/current"), folder.resolve("data/k=1"));
        Files.createSymbolicLink(folder.resolve("data/k=1/up"), folder);
        Files.createSymbolicLink(folder.resolve("elsewhere/back"), folder.resolve("data"));
        Files.createSymbolicLink(folder.resolve("data/self"), folder.resolve("data/self"));
        assertThat(expand("data")).containsExactly("data/k=1/a.csv", "data/k=2/b.csv");
        assertThat(expand("data/**/*.csv")).isEqualTo(expand("data"));
    }

    @Test
    void aNameWithBracketsIsAGlobOnlyIfNothingHasIt() throws IOException {
        create("day[1]/a.csv", "day1/b.csv", "day2/c.csv");
        assertThat(expand("day[1]")).containsExactly("day[1]/a.csv");
        assertThat(expand("day[1]/*.csv")).containsExactly("day[1]/a.csv");
        assertThat(expand("day[12]/*.csv")).containsExactly("day1/b.csv", "day2/c.csv");
    }

    private void create(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.createFile(folder.resolve(name));
        }
    }

    private List<String> expand(String pattern) {
        FileReference files = new FileReference("csv", List.of(folder + "/" + pattern), Map.of());
        return Globs.expand(files, true, Settings.defaults().network()).stream()
                .map(file -> folder.relativize(Path.of(file.name())).toString().replace('\\', '/'))
                .toList();
    }
}
