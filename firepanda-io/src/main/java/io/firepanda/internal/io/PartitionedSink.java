package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.Schema;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file for each run of rows with equal keys. The rows come sorted by their keys, so one file is open at a time,
 * however many partitions there are.
 */
final class PartitionedSink implements BatchSink {
    private final String name;
    private final FolderUpdate update;
    private final Schema schema;
    private final Partitioning partitioning;
    private final FileSink.Encoder encoder;
    private final QueryContext context;
    private final SelectedBatch run;
    private final int[] rows = new int[Batch.CAPACITY];

    /** The keys of the open file, in a row each. */
    private List<Vector> keys = List.of();

    private @Nullable BatchSink file;

    /** The encoder takes the stored columns. */
    PartitionedSink(
            String name,
            FolderUpdate update,
            Schema schema,
            Partitioning partitioning,
            FileSink.Encoder encoder,
            QueryContext context) {
        this.name = name;
        this.update = update;
        this.schema = schema;
        this.partitioning = partitioning;
        this.encoder = encoder;
        this.context = context;
        this.run = new SelectedBatch(schema.types());
    }

    @Override
    public void write(Batch batch) {
        List<Vector> columns = Lists.map(partitioning.keys(), batch::column);
        int row = 0;
        while (row < batch.size()) {
            if (file == null || !hasOpenKeys(columns, row)) {
                startFile(columns, row);
            }
            int count = 0;
            do {
                rows[count++] = row++;
            } while (row < batch.size() && count < rows.length && hasOpenKeys(columns, row));
            Batch selected = run.select(batch, rows, count);
            Vector[] stored =
                    partitioning.stored().stream().map(selected::column).toArray(Vector[]::new);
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
        List<String> folders = IntStream.range(0, values.size())
                .mapToObj(index -> PathColumns.folder(
                        schema.field(partitioning.keys().get(index)).name(),
                        values.get(index).isNull() ? null : TextFormatter.format(values.get(index), ZoneOffset.UTC)))
                .toList();
        FileSink.attempt(
                name, () -> file = FileSink.create(name, update.add(folders).create(), encoder));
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
        FileSink.attempt(name, update::commit);
    }

    @Override
    public void close() {
        FileSink.attempt(name, () -> {
            try (update) {
                if (file != null) {
                    file.close();
                }
            }
        });
    }
}
