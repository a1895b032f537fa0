package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilenameColumnTest {
    @TempDir
    Path folder;

    @Test
    void filesHaveAVirtualColumnThatYieldsToEveryOtherMeaning() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "n\n1\n2\n");
        Files.writeString(folder.resolve("b.csv"), "n\n3\n");
        String files = "'" + folder.resolve("*.csv") + "'";
        try (Firepanda fp = Firepanda.open()) {
            assertThat(fp.query("SELECT parse_filename(filename) || sum(n) FROM " + files
                                    + " GROUP BY filename ORDER BY 1")
                            .collect()
                            .toList(String.class))
                    .containsExactly("a.csv3", "b.csv3");
            DataFrame star = fp.query("FROM read_csv(" + files
                            + ") f JOIN (SELECT 3 AS n) USING (n) WHERE f.filename LIKE '%b.csv'")
                    .collect();
            assertThat(star.schema().names()).containsExactly("n");
            assertThat(star.toList(Long.class)).containsExactly(3L);
            assertThat(fp.query("SELECT DISTINCT filename FROM " + files + ", (SELECT 'own' AS filename)")
                            .collect()
                            .toList(String.class))
                    .containsExactly("own");
            assertThat(fp.query("SELECT n AS filename FROM " + files + " WHERE filename = 2")
                            .collect()
                            .toList(Long.class))
                    .containsExactly(2L);
        }
    }
}
