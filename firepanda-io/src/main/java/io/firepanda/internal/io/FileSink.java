package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.filesystem.FileOutput;
import io.firepanda.internal.io.format.DataFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A format's encoder over a file that appears when it is committed. It reports failures under the file's name. */
public final class FileSink implements BatchSink {
    private final String name;
    private final FileOutput file;
    private @Nullable BatchSink content;

    /** Makes the sink that encodes the rows. */
    public interface Encoder {
        BatchSink create(OutputStream out) throws IOException;
    }

    interface Step {
        void run() throws IOException;
    }

    private FileSink(String name, FileOutput file) {
        this.name = name;
        this.file = file;
    }

    /** A sink that takes over the output, and closes it even if it cannot be made. */
    public static BatchSink create(String name, FileOutput file, Encoder encoder) {
        FileSink sink = new FileSink(name, file);
        try {
            attempt(name, () -> sink.content = encoder.create(sink.file.stream()));
            return sink;
        } catch (RuntimeException e) {
            sink.close();
            throw e;
        }
    }

    @Override
    public void write(Batch batch) {
        attempt(name, () -> requireNonNull(content).write(batch));
    }

    @Override
    public void commit() {
        attempt(name, () -> {
            requireNonNull(content).commit();
            file.commit();
        });
    }

    @Override
    public void close() {
        attempt(name, () -> {
            try (file) {
                if (content != null) {
                    content.close();
                }
            }
        });
    }

    /** Does a part of a write, and reports its failure under the name. */
    static void attempt(String name, Step step) {
        try {
            step.run();
        } catch (IOException e) {
            throw DataFile.failure("write", name, e);
        } catch (UncheckedIOException e) {
            throw DataFile.failure("write", name, requireNonNull(e.getCause()));
        }
    }
}
