package io.firepanda.internal.io.format;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;

/** Reads and writes one file. Globs, partitions, caching and the rename into place are the caller's work. */
public interface FileFormat {
    /** The names of the options that {@link #open} heeds. Any other has been refused by then. */
    Set<String> readOptions();

    /** The names of the options that {@link #create} heeds. */
    Set<String> writeOptions();

    /** Finds a file's schema. The result is cached and shared, so it must keep nothing of the context. */
    OpenFile open(DataFile file, Options options, QueryContext context) throws IOException;

    /** Files from {@link #open} that are to be read as one table, with the types that suit them all where those are guessed. */
    default List<OpenFile> reconcile(List<OpenFile> files) {
        return files;
    }

    /**
     * A sink whose {@code commit} ends the file. The stream is buffered, and the caller flushes and closes it. The sink
     * reports a failure of the stream as an {@link java.io.UncheckedIOException}.
     */
    BatchSink create(OutputStream out, Schema schema, Options options, QueryContext context) throws IOException;
}
