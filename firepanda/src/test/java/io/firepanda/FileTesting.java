package io.firepanda;

import io.firepanda.internal.core.name.Identifiers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** What the tests of text files share. */
final class FileTesting {
    private FileTesting() {}

    /** The schema and all rows, each as a tuple. */
    static String shown(Frame<?> frame) {
        String columns = frame.schema().names().stream().map(Identifiers::quote).collect(Collectors.joining(", "));
        DataFrame texts =
                frame.query("SELECT row(" + columns + ")::VARCHAR FROM self").collect();
        return frame.schema() + " " + String.join(" ", texts.toList(String.class));
    }

    static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
