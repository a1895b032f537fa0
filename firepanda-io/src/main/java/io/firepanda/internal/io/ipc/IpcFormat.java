package io.firepanda.internal.io.ipc;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;

/** Arrow IPC. The reader tells a file from a stream by its first bytes; the writer makes a file unless told otherwise. */
public final class IpcFormat implements FileFormat {
    /** Begins a file, padded to eight bytes, and ends it. */
    static final String MAGIC = "ARROW1";

    /** Precedes the length of each message. */
    static final int CONTINUATION = -1;

    @Override
    public Set<String> readOptions() {
        return Set.of();
    }

    @Override
    public Set<String> writeOptions() {
        return Set.of("stream");
    }

    @Override
    public OpenFile open(DataFile file, Options options, QueryContext context) throws IOException {
        try {
            return IndexReader.read(file, context);
        } catch (DataException e) {
            throw file.corrupt(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public BatchSink create(OutputStream out, Schema schema, Options options, QueryContext context) throws IOException {
        return new IpcSink(out, schema, options.flag("stream", false), context);
    }
}
