package io.firepanda.internal.excel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** An instance and a folder. In SQL, {@code $} stands for the quoted path of the folder's workbook. */
abstract class WorkbookFixture {
    final Firepanda db = Firepanda.open();

    @TempDir
    Path folder;

    @AfterEach
    void closeAndFindNoMemoryHeld() {
        try (db) {
            assertThat(db.memoryInUse()).isZero();
        }
    }

    Path file() {
        return folder.resolve("book.xlsx");
    }

    String sql(String text) {
        return text.replace("$", "'" + file() + "'");
    }

    void store(RawWorkbook workbook) throws IOException {
        Files.write(file(), workbook.zip(0));
    }

    /** The columns with their types, and then each row with bars between its values. */
    List<String> table(String query) {
        try (DataFrame frame = db.query(sql(query)).collect()) {
            List<String> lines = new ArrayList<>();
            lines.add(String.join("|", Lists.map(frame.schema().fields(), field -> field.name() + " " + field.type())));
            frame.rows()
                    .forEach(row -> lines.add(String.join(
                            "|", row.toList().stream().map(String::valueOf).toList())));
            return lines;
        }
    }

    String warnings(String query) {
        try (DataFrame frame = db.query(sql(query)).collect()) {
            return String.join("\n", frame.warnings());
        }
    }

    void assertRefused(String statement, Class<? extends FirepandaException> type, String message) {
        assertThatThrownBy(() -> {
                    if (statement.startsWith("COPY")) {
                        db.execute(sql(statement));
                    } else {
                        table(statement);
                    }
                })
                .isInstanceOf(type)
                .hasMessageContaining(message);
    }
}
