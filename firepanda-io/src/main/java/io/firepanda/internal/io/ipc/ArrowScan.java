package io.firepanda.internal.io.ipc;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.jspecify.annotations.Nullable;

/** One pass over some of a caller's vectors. It holds their buffers until it is closed, even if the vectors are not. */
final class ArrowScan implements Scan {
    private final VectorBuffers buffers;
    private final QueryContext context;
    private final List<Column> columns = new ArrayList<>();

    private record Column(String name, StoredArray array) {}

    ArrowScan(DictionaryProvider dictionaries, QueryContext context) {
        this.buffers = new VectorBuffers(dictionaries);
        this.context = context;
    }

    /** Adds the next column of the batches. All are added before the first reader is made. */
    void add(String name, FieldVector vector, ArrayType type) {
        try {
            columns.add(new Column(name, buffers.describe(vector, type)));
        } catch (DataException e) {
            throw VectorBuffers.inColumn(name, e);
        }
    }

    @Override
    public SplitReader newReader() {
        return new RangeReader();
    }

    @Override
    public void close() {
        buffers.close();
    }

    private final class RangeReader implements SplitReader {
        private final Reservation memory = context.memory().reserve("an Arrow scan");
        private final List<ArrayReader> readers = columns.stream()
                .map(column -> buffers.newReader(column.name(), column.array().type(), context, memory))
                .toList();
        private final Vector[] vectors = Vector.of(
                columns.stream().map(column -> column.array().type().type()).toList());
        private final VectorBatch batch = new VectorBatch(vectors);
        private boolean isLoaded;
        private int position;
        private int end;

        @Override
        public void open(Split split) {
            ArrowSource.RowRange range = (ArrowSource.RowRange) split;
            position = range.from();
            end = range.to();
        }

        @Override
        public @Nullable Batch next() {
            int rows = Math.min(end - position, Batch.MODEST_ROWS);
            if (rows == 0) {
                return null;
            }
            for (int index = 0; index < vectors.length; index++) {
                try {
                    if (!isLoaded) {
                        readers.get(index).load(columns.get(index).array());
                    }
                    readers.get(index).read(position, rows, vectors[index]);
                } catch (DataException e) {
                    throw VectorBuffers.inColumn(columns.get(index).name(), e);
                }
            }
            isLoaded = true;
            position += rows;
            return batch.withSize(rows);
        }

        @Override
        public void close() {
            memory.close();
        }
    }
}
