package io.firepanda.internal.cli;

import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.FileReference;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Lets statements name {@code /dev/stdin} and {@code /dev/stdout}. A reader goes over a file several times and a writer renames it into
 * place, so each stands for a temporary file.
 */
final class StandardStreams implements AutoCloseable {
    private final InputStream in;
    private final OutputStream out;
    private @Nullable Path folder;

    StandardStreams(InputStream in, OutputStream out) {
        this.in = in;
        this.out = out;
    }

    FileReference redirect(FileReference files) {
        return files.withPaths(Lists.map(
                files.paths(),
                path -> path.equals("/dev/stdin") || path.equals("/dev/stdout")
                        ? standIn(path.substring("/dev/".length()))
                        : path));
    }

    private synchronized String standIn(String name) {
        try {
            folder = folder == null ? Files.createTempDirectory("firepanda-") : folder;
            Path file = folder.resolve(name);
            if (name.equals("stdin") && !Files.exists(file)) {
                Files.copy(in, file);
            }
            return file.toString();
        } catch (IOException e) {
            throw new FileAccessException("Cannot keep a copy of /dev/" + name + ": " + e.getMessage(), e);
        }
    }

    /** Passes on what the last statement wrote. */
    synchronized void flush() {
        try {
            if (folder != null && Files.exists(folder.resolve("stdout"))) {
                Files.copy(folder.resolve("stdout"), out);
                Files.delete(folder.resolve("stdout"));
                out.flush();
            }
        } catch (IOException e) {
            throw new FileAccessException("Cannot write /dev/stdout: " + e.getMessage(), e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (folder != null) {
            Files.deleteIfExists(folder.resolve("stdin"));
            Files.deleteIfExists(folder.resolve("stdout"));
            Files.delete(folder);
        }
    }
}
