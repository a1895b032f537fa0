package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file for each run of rows with equal keys. The rows come sorted by their keys, so one file is open at a time,
 * however many partitions there are.
 */
public final class PartitionedSink implements BatchSink {
    private final String name;
    private final Folder folder;
    private final List<Integer> keyColumns;
    private final List<Integer> storedColumns;
    private final QueryContext context;
    private final SelectedBatch run;
    private final int[] rows = new int[Batch.CAPACITY];

    /** The keys of the open file, in a row each. */
    private List<Vector> keys = List.of();

    private @Nullable BatchSink file;

    /** Where the files go. */
    public interface Folder extends Closeable {
        /** Starts a file of the stored columns, for rows with these keys. */
        BatchSink create(List<Value> keys) throws IOException;

        /** Whether the file that was started last is large enough, so that further rows go to another. */
        default boolean isFileFull() {
            return false;
        }

        /** Called once all files are committed. */
        default void commit() throws IOException {}

        @Override
        default void close() throws IOException {}
    }

    /** Takes over the folder. */
    public PartitionedSink(
            String name,
            Folder folder,
            Schema schema,
            List<Integer> keyColumns,
            List<Integer> storedColumns,
            QueryContext context) {
        this.name = name;
        this.folder = folder;
        this.keyColumns = keyColumns;
        this.storedColumns = storedColumns;
        this.context = context;
        this.run = new SelectedBatch(schema.types());
    }

    @Override
    public void write(Batch batch) {
        List<Vector> columns = Lists.map(keyColumns, batch::column);
        int row = 0;
        while (row < batch.size()) {
            if (file == null || folder.isFileFull() || !hasOpenKeys(columns, row)) {
                startFile(columns, row);
            }
            int count = 0;
            do {
                rows[count++] = row++;
            } while (row < batch.size() && count < rows.length && hasOpenKeys(columns, row));
            Batch selected = run.select(batch, rows, count);
            Vector[] stored = storedColumns.stream().map(selected::column).toArray(Vector[]::new);
            requireNonNull(file).write(new VectorBatch(stored).withSize(count));
        }
    }

    private boolean hasOpenKeys(List<Vector> columns, int row) {
        for (int index = 0; index < columns.size(); index++) {
            if (columns.get(index).compare(row, keys.get(index), 0) != 0) {
                return false;
            }
        }
        return true;
    }

    private void startFile(List<Vector> columns, int row) {
        context.checkCancelled();
        endFile();
        List<Value> values = Lists.map(columns, column -> Value.at(column, row));
        keys = Lists.map(values, Value::toVector);
        FileSink.attempt(name, () -> file = folder.create(values));
    }

    private void endFile() {
        BatchSink last = file;
        file = null;
        if (last != null) {
            try (last) {
                last.commit();
            }
        }
    }

    @Override
    public void commit() {
        endFile();
        context.checkCancelled();
        FileSink.attempt(name, folder::commit);
    }

    @Override
    public void close() {
        FileSink.attempt(name, () -> {
            try (folder) {
                if (file != null) {
                    file.close();
                }
            }
        });
    }
}
