package io.firepanda.internal.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.plan.explain.Explain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/**
 * The EXPLAIN text of plans before any pass, which pins both the released format and the shapes that lowering gives.
 * A case in the file is a comment, a line of SQL and the text; {@code -Dupdate} rewrites the texts.
 */
class LoweredPlansTest {
    private static final Path FILE = Path.of("src", "test", "cases", "lowered.plans");

    @Test
    void plansPrintAsInTheFile() throws IOException {
        StringJoiner actual = new StringJoiner("\n\n", "", "\n");
        try (CaseTables tables = new CaseTables()) {
            for (String each : Files.readString(FILE).split("\n\n", -1)) {
                String[] lines = each.split("\n", 3);
                actual.add(lines[0] + "\n" + lines[1] + "\n" + Explain.text(tables.plan(lines[1])));
            }
        }
        if (Boolean.getBoolean("update")) {
            Files.writeString(FILE, actual.toString());
        }
        assertThat(actual.toString()).isEqualTo(Files.readString(FILE));
    }
}
