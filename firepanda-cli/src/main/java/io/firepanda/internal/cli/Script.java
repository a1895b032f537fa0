package io.firepanda.internal.cli;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** SQL text, given in one of two ways. */
final class Script {
    @Option(
            names = "-c",
            paramLabel = "SQL",
            required = true,
            description = "Statements, separated by semicolons, or dot-commands.")
    private String sql = "";

    @Option(names = "-f", paramLabel = "FILE", required = true, description = "A UTF-8 file of statements.")
    private @Nullable Path file;

    String text() {
        return file == null ? sql : read(file);
    }

    static String read(Path file) {
        try {
            return decode(Files.readAllBytes(file), file.toString());
        } catch (IOException e) {
            throw new FileAccessException(
                    e instanceof NoSuchFileException
                            ? "There is no file " + file
                            : "Cannot read " + file + ": " + e.getMessage(),
                    e);
        }
    }

    static String decode(byte[] bytes, String origin) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString()
                    .replaceFirst("^\\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new DataException("The SQL in " + origin + " is not UTF-8", e);
        }
    }
}
