package io.firepanda.internal.io;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.text.TextFormatter;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** Gives each partition a file in {@code key=value} folders. They all appear at the commit. */
record HiveFolder(String name, FolderUpdate update, List<String> keys, FileSink.Encoder encoder)
        implements PartitionedSink.Folder {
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
