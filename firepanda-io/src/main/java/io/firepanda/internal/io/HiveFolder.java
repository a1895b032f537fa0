package io.firepanda.internal.io;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** Gives each partition a file in {@code key=value} folders. They all appear at the commit. */
record HiveFolder(String name, Staging update, List<String> keys, FileSink.Encoder encoder)
        implements PartitionedSink.Folder {
    /** Where new files wait for a commit, which may be someone else's to make. */
    interface Staging extends Closeable {
        /** Where to write the file of a partition. */
        StoragePath add(List<String> folders) throws IOException;

        default void commit() throws IOException {}

        @Override
        default void close() throws IOException {}
    }

    @Override
    public BatchSink create(List<Value> values) throws IOException {
        List<String> folders = IntStream.range(0, values.size())
                .mapToObj(index -> PathColumns.folder(
                        keys.get(index),
                        values.get(index).isNull() ? null : TextFormatter.format(values.get(index), ZoneOffset.UTC)))
                .toList();
        return FileSink.create(name, update.add(folders).create(), encoder);
    }

    @Override
    public void commit() throws IOException {
        update.commit();
    }

    @Override
    public void close() throws IOException {
        update.close();
    }
}
