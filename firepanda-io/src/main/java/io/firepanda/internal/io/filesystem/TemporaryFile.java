package io.firepanda.internal.io.filesystem;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes on the local disk, until this is closed. It uses no channel, since an interrupt would close that for all threads. */
public final class TemporaryFile implements Closeable {
    private final Path path;
    private final RandomAccessFile file;

    public TemporaryFile(Path folder) throws IOException {
        path = Files.createTempFile(
                Files.isDirectory(folder) ? folder : Files.createDirectories(folder), "firepanda-", ".tmp");
        file = new RandomAccessFile(path.toFile(), "rw");
        try {
            // Without a name, it goes even if the JVM dies.
            Files.delete(path);
        } catch (IOException ignored) {
            // Windows deletes no open file, so close does.
        }
    }

    public synchronized long size() throws IOException {
        return file.length();
    }

    public synchronized void append(byte[] bytes) throws IOException {
        file.seek(file.length());
        file.write(bytes);
    }

    public synchronized byte[] read(long position, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.seek(position);
        file.readFully(bytes);
        return bytes;
    }

    @Override
    public synchronized void close() throws IOException {
        file.close();
        Files.deleteIfExists(path);
    }
}
