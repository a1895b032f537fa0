package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.filesystem.FileOutput;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A format's encoder over a file that appears when it is committed. It reports failures under the file's name. */
final class FileSink implements BatchSink {
    private final String name;
    private final FileOutput file;
    private @Nullable BatchSink content;

    /** Makes the sink that encodes the rows. */
    interface Encoder {
        BatchSink create(OutputStream out) throws IOException;
    }

    private interface Step {
        void run() throws IOException;
    }

    private FileSink(String name, FileOutput file) {
        this.name = name;
        this.file = file;
    }

    static BatchSink create(String name, StoragePath path, Encoder encoder) {
        FileSink sink;
        try {
            sink = new FileSink(name, path.create());
        } catch (IOException e) {
            throw DataFile.failure("write", name, e);
        }
        try {
            sink.attempt(() -> sink.content = encoder.create(sink.file.stream()));
            return sink;
        } catch (RuntimeException e) {
            sink.close();
            throw e;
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
            file.commit();
        });
    }

    @Override
    public void close() {
        attempt(() -> {
            try (file) {
                if (content != null) {
                    content.close();
                }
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
