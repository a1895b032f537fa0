package io.firepanda.internal.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tables that Spark wrote, by {@code spark-tables.sql}. The rows expected are those that Spark gives. */
class SparkTablesTest extends LakeFixture {
    private static final String SUMS = "SELECT k, count(*), sum(id) FROM lake.deletions GROUP BY k";

    @BeforeEach
    void unpack() throws IOException {
        try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("/spark-tables.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(zip, file);
            }
        }
        run("SET timezone = 'Asia/Tokyo'");
    }

    @Test
    void deletedRowsAreLeftOutOfScansCountsAndRewrites() {
        assertThat(rows(SUMS)).containsExactly("0|2399|4864428", "1|86|424241");
        assertThat(rows("SELECT count(*) FROM lake.deletions")).containsExactly("2485");
        assertThat(rows("SELECT id FROM lake.deletions WHERE id BETWEEN 1998 AND 4202"))
                .containsExactly("1998", "1999", "4201", "4202");
        run(
                "DELETE FROM lake.deletions WHERE id = 4201",
                "OPTIMIZE lake.deletions",
                "VACUUM lake.deletions RETAIN 0 HOURS");
        assertThat(rows(SUMS)).containsExactly("0|2398|4860227", "1|86|424241");
    }

    @Test
    void ourCheckpointAndVacuumKeepDeletionVectors() throws IOException {
        run("INSERT INTO lake.deletions VALUES (0, 0)", "VACUUM lake.deletions RETAIN 0 HOURS");
        Files.delete(commitFile("deletions", 4));
        assertThat(rows(SUMS)).containsExactly("0|2400|4864428", "1|86|424241");
    }

    @Test
    void aDamagedDeletionVectorIsAnError() throws IOException {
        for (Path file : dataFiles().stream()
                .filter(each -> each.toString().endsWith(".bin"))
                .toList()) {
            byte[] bytes = Files.readAllBytes(file);
            bytes[30] ^= 1;
            Files.write(file, bytes);
        }
        assertThatThrownBy(() -> rows(SUMS)).isInstanceOf(DataException.class).hasMessageContaining("deletion vectors");
    }

    @Test
    void mappedColumnsFollowTheirRenamesAndAreNotWritten() {
        assertThat(rows("FROM lake.by_name"))
                .containsExactly(
                        "1|{'z': 2, 'y': '2031-03-15 19:00:00.123456+09', 'w': NULL}|[{'p': 3}]|{k='2031-01-01 09:00:00+09'}|a/b %+|NULL",
                        "4|{'z': 5, 'y': NULL, 'w': 6}|[]|NULL|NULL|new");
        assertThat(rows("SELECT l[1].p FROM lake.by_name WHERE b = 1 AND \"the key\" = 'a/b %+'"))
                .containsExactly("3");
        assertThat(rows("FROM lake.by_id")).containsExactly("1|{'y': 2}");
        assertThatThrownBy(() -> run("DELETE FROM lake.by_id"))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("columnMapping");
    }

    @Test
    void widenedColumnsReadThroughACheckpointWithSidecars() throws IOException {
        Files.delete(commitFile("widened", 1));
        assertThat(rows("FROM lake.widened"))
                .containsExactly("1|0.699999988079071|1.500|2031-03-15", "5000000000|2.0|1.125|2031-03-15");
        assertThat(rows("SELECT n FROM lake.widened WHERE f < 0.69999999")).containsExactly("1");
    }

    @Test
    void boundsThatWereCutShortHideNoRow() throws IOException {
        Files.delete(commitFile("parts", 0));
        for (String filter :
                List.of("s = repeat('z', 40)", "t = '2031-03-15 10:00:00.999999Z'", "k = '2031-03-15 10:00:00.5Z'")) {
            assertThat(rows("SELECT length(s) FROM lake.parts WHERE " + filter)).containsExactly("40");
        }
    }

    @Test
    void aCheckpointInPartsCountsOnlyWhenAllAreThere() throws IOException {
        Path log = folder.resolve("deletions/_delta_log");
        String part = "00000000000000000002.checkpoint.000000000%d.0000000002.parquet";
        Files.move(log.resolve("00000000000000000002.checkpoint.parquet"), log.resolve(part.formatted(1)));
        Files.delete(commitFile("deletions", 0));
        assertThatThrownBy(() -> rows(SUMS)).hasMessageContaining("lacks the commit of version 0");
        run("COPY (SELECT {'appId': 'a', 'version': 1} AS txn) TO '" + log.resolve(part.formatted(2)) + "'");
        assertThat(rows(SUMS)).containsExactly("0|2399|4864428", "1|86|424241");
    }
}
