package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.scan.BatchSink;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.format.DataFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes a hidden file beside the target and renames it into place, so that a failure leaves the old file whole. */
final class ReplacingSink implements BatchSink {
    private static final int BUFFER_BYTES = 1 << 16;

    private final String name;
    private final Path target;
    private final Path temporary;
    private final FileChannel channel;
    private final OutputStream out;
    private @Nullable BatchSink content;

    /** Makes the sink that encodes the rows. */
    interface Encoder {
        BatchSink create(OutputStream out) throws IOException;
    }

    private interface Step {
        void run() throws IOException;
    }

    private ReplacingSink(String name) throws IOException {
        Path path = Globs.path(name);
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new FileAccessException("Cannot write " + name + ": it is not a regular file");
        } else if (Files.exists(path) && !Files.isWritable(path)) {
            throw new FileAccessException("Cannot write " + name + ": it is read-only");
        }
        this.name = name;
        target = Files.exists(path) ? path.toRealPath() : path;
        temporary = target.resolveSibling(".firepanda-" + UUID.randomUUID() + ".tmp");
        channel = FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
    }

    static BatchSink create(String name, Encoder encoder) {
        ReplacingSink sink;
        try {
            sink = new ReplacingSink(name);
        } catch (IOException e) {
            throw DataFile.failure("write", name, e);
        }
        try {
            sink.attempt(() -> {
                sink.keepPermissions();
                sink.content = encoder.create(sink.out);
            });
            return sink;
        } catch (RuntimeException e) {
            sink.close();
            throw e;
        }
    }

    private void keepPermissions() throws IOException {
        if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
        }
    }

    @Override
    public void write(Batch batch) {
        attempt(() -> requireNonNull(content).write(batch));
    }

    @Override
    public void commit() {
        attempt(() -> {
            requireNonNull(content).commit();
            out.flush();
            channel.force(false);
            channel.close();
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        });
    }

    @Override
    public void close() {
        attempt(() -> {
            try (channel) {
                if (content != null) {
                    content.close();
                }
            } finally {
                Files.deleteIfExists(temporary);
            }
        });
    }

    private void attempt(Step step) {
        try {
            step.run();
        } catch (IOException e) {
            throw DataFile.failure("write", name, e);
        } catch (UncheckedIOException e) {
            throw DataFile.failure("write", name, requireNonNull(e.getCause()));
        }
    }
}
