package io.firepanda.internal.io.ipc;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.binary.TimeUnits;
import io.firepanda.internal.io.format.SharedInput;
import io.firepanda.types.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads record batches, holding the buffers of one batch's projected columns. */
final class RecordBatchReader implements SplitReader {
    private final IpcFile file;
    private final int[] columns;
    private final QueryContext context;
    private final SharedInput input;
    private final Reservation memory;
    private final List<ArrayReader> readers;
    private final Vector[] vectors;
    private final VectorBatch batch;
    private List<StoredArray> arrays = List.of();
    private int position;

    /** A record batch, by its place in the file. */
    record RecordBatchSplit(int index, long weight) implements Split {}

    RecordBatchReader(IpcFile file, int[] columns, SharedInput input, QueryContext context) {
        this.file = file;
        this.columns = columns;
        this.input = input;
        this.context = context;
        vectors = Vector.of(
                IntStream.of(columns).mapToObj(column -> field(column).type()).toList());
        batch = new VectorBatch(vectors);
        memory = context.memory().reserve("an Arrow scan");
        BufferLoader loader = new BufferLoader(input.acquire());
        readers =
                IntStream.of(columns).mapToObj(column -> reader(column, loader)).toList();
    }

    private Field field(int column) {
        return file.row().type().fields().get(column);
    }

    private ArrayReader reader(int column, BufferLoader loader) {
        TimeUnits times = new TimeUnits(() ->
                context.warn(TimeUnits.warning(field(column).name(), file.file().name())));
        return new ArrayReader(file.row().children().get(column), loader, times, memory);
    }

    @Override
    public void open(Split split) {
        arrays = file.batches().get(((RecordBatchSplit) split).index());
        position = 0;
    }

    @Override
    public @Nullable Batch next() {
        int rows = Math.min(arrays.get(0).length() - position, Batch.MODEST_ROWS);
        if (rows == 0) {
            return null;
        }
        context.checkCancelled();
        for (int index = 0; index < columns.length; index++) {
            try {
                if (position == 0) {
                    readers.get(index).load(arrays.get(columns[index]));
                }
                readers.get(index).read(position, rows, vectors[index]);
            } catch (DataException e) {
                throw file.file()
                        .corrupt("in its column " + field(columns[index]).name() + ", " + e.getMessage());
            }
        }
        position += rows;
        return batch.withSize(rows);
    }

    @Override
    public void close() {
        memory.close();
        input.release();
    }
}
