package io.firepanda.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Uses each flag and command that has been released. A release adds to these lists, and nothing is taken from them. */
class ReleasedShellNamesTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-c SELECT(1)",
                "-f $DIR/query.sql",
                "--timer -c SELECT(1)",
                "--format table -c SELECT(1)",
                "--format csv -c SELECT(1)",
                "--format json -c SELECT(1)",
                "--format markdown -c SELECT(1)",
                "-h",
                "--help",
                "-V",
                "--version",
                "bisect -c SELECT(1)",
                "bisect --ordered -f $DIR/query.sql",
                "bisect --help",
                "tpch --sf 0.001 --runs 1 --parquet $DIR",
                "tpch --help"
            })
    void flags(String line) throws IOException {
        Files.writeString(folder.resolve("query.sql"), "SELECT 1");
        String[] arguments = line.split(" ");
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = arguments[index].replace("$DIR", folder.toString());
        }
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        int status = Main.run(arguments, InputStream.nullInputStream(), printed, printed);
        assertThat(status).as("%s", printed.toString(StandardCharsets.UTF_8)).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".format table",
                ".format csv",
                ".format json",
                ".format markdown",
                ".help",
                ".once result.txt",
                ".quit",
                ".tables",
                ".timer on",
                ".timer off"
            })
    void dotCommands(String entry) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        try (Firepanda fp = Firepanda.open()) {
            boolean goesOn = DotCommand.run(entry, new Shell(fp, nowhere, new ProgressBar(nowhere, () -> false)));
            assertThat(goesOn).isEqualTo(!entry.equals(".quit"));
        }
    }
}
