package io.firepanda.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromptTest {
    @TempDir
    Path folder;

    private final Firepanda fp = Firepanda.open();
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final Shell shell =
            new Shell(fp, new PrintWriter(out), new ProgressBar(new PrintWriter(err, true), () -> true));

    @AfterEach
    void close() {
        fp.close();
    }

    private Terminal terminal(String keys) throws IOException {
        return new DumbTerminal(
                "test",
                "ansi",
                new ByteArrayInputStream(keys.getBytes(StandardCharsets.UTF_8)),
                OutputStream.nullOutputStream(),
                StandardCharsets.UTF_8);
    }

    private void type(String keys) throws IOException {
        try (Terminal terminal = terminal(keys)) {
            new Prompt(shell, terminal, folder.resolve("history")).run();
        }
    }

    @Test
    void anEntryEndsAtASemicolonOutsideQuotesAndComments() throws IOException {
        type(".format csv\nSELECT 'a;\n\\b!' AS s, -- not yet;\n2 AS n; -- now\n");
        assertThat(out).hasToString("s,n\n\"a;\n\\b!\",2\n");
    }

    @Test
    void anErrorDoesNotEndTheShellAndQuitDoes() throws IOException {
        type(".format csv\nSELECT nothing;\n.timer maybe\n.absent\n.timer on\nSELECT 1 AS x;\n.quit\nSELECT 2;\n");
        assertThat(out).hasToString("x\n1\n");
        assertThat(err.toString())
                .containsSubsequence("Binding error", "Usage: .timer on|off", "no command .absent", "Time: ");
    }

    @Test
    void historyOutlivesTheShell() throws IOException {
        type(".format csv\nSELECT\n7 AS x;\n");
        String controlP = "\020";
        type(controlP + "\n");
        assertThat(out).hasToString("x\n7\nx\n7\n");
    }

    @Test
    void onceWritesOneResultToAFile() throws IOException {
        Path page = folder.resolve("plan.html");
        type(
                ".once " + page
                        + "\nEXPLAIN (ANALYZE, FORMAT html) FROM range(1234) WHERE range::VARCHAR <> '<script>&';\nSELECT 5;\n");
        assertThat(page)
                .content()
                .startsWith("<!DOCTYPE html>")
                .contains("1,234 rows", "&lt;script&gt;&amp;")
                .doesNotContain("<script", "http", "src=");
        assertThat(out.toString()).contains("5").doesNotContain("html");
    }

    @Test
    void controlCCancelsTheQueryAndItsBarIsErased() throws Exception {
        try (Terminal terminal = terminal(
                ".format csv\nSELECT sum(range % 7) FROM range(1000000000000000); SELECT 1 AS skipped;\nSELECT 2 AS x;\n")) {
            CompletableFuture<Void> prompt =
                    CompletableFuture.runAsync(new Prompt(shell, terminal, folder.resolve("history"))::run);
            while (!err.toString().contains("%") && !prompt.isDone()) {
                Thread.sleep(10);
            }
            terminal.raise(Terminal.Signal.INT);
            prompt.get();
        }
        assertThat(err.toString()).contains("\r\033[KCancelled error");
        assertThat(out).hasToString("x\n2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            FROM s^                    | sales
            SELECT s^                  | sales sku stock
            SELECT s^ FROM sales       | sales sku
            SELECT t.^ FROM sales t    | "Unit Price" sku
            SELECT un^ FROM sales      | "Unit Price"
            SELECT * FROM sales WHER^  | WHERE
            sel^                       | select
            .t^                        | .tables .timer
            """)
    void completesAtTheCaret(String entry, String expected) {
        fp.execute("CREATE TABLE sales (sku INTEGER, \"Unit Price\" DOUBLE); CREATE VIEW items AS SELECT 1 AS stock");
        String line = entry.replace("^", "");
        String typed = new SqlLines().parse(line, entry.indexOf('^')).word();
        assertThat(String.join(
                        " ", new Completion(shell::tables).words(line, entry.indexOf('^') - typed.length(), typed)))
                .isEqualTo(expected);
    }
}
