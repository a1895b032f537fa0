package io.firepanda.internal.io.ipc;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.binary.TimeUnits;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.types.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hands out record batches as morsels. A worker holds the buffers of one batch's projected columns. */
final class IpcScan implements Scan {
    private final IpcFile file;
    private final int[] columns;
    private final QueryContext context;
    private final FileChannel channel;
    private final Reservation memory;
    private final AtomicInteger nextBatch = new AtomicInteger();

    IpcScan(IpcFile file, int[] columns, QueryContext context) {
        this.file = file;
        this.columns = columns;
        this.context = context;
        try {
            channel = FileChannel.open(file.file().path());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        memory = context.memory().reserve("an Arrow scan");
    }

    @Override
    public int maxWorkers() {
        return (int) Math.min(file.batches().size(), file.rowCount() / MORSEL_ROWS + 1);
    }

    @Override
    public Reader newReader() {
        return new BatchReader();
    }

    @Override
    public void close() {
        try (memory) {
            channel.close();
        } catch (IOException e) {
            throw DataFile.failure("read", file.file().name(), e);
        }
    }

    private final class BatchReader implements Reader {
        private final BufferLoader loader = new BufferLoader(channel);
        private final List<ArrayReader> readers =
                IntStream.of(columns).mapToObj(this::reader).toList();
        private final Vector[] vectors = Vector.of(
                IntStream.of(columns).mapToObj(column -> field(column).type()).toList());
        private final VectorBatch batch = new VectorBatch(vectors);
        private List<StoredArray> arrays = List.of();
        private int position;

        private Field field(int column) {
            return file.row().type().fields().get(column);
        }

        private ArrayReader reader(int column) {
            TimeUnits times = new TimeUnits(() -> context.warn(
                    TimeUnits.warning(field(column).name(), file.file().name())));
            return new ArrayReader(file.row().children().get(column), loader, times, memory);
        }

        @Override
        public int nextMorsel() {
            int count = file.batches().size();
            int index = nextBatch.getAndUpdate(next -> Math.min(next + 1, count));
            arrays = index < count ? file.batches().get(index) : List.of();
            position = 0;
            return index < count ? index : -1;
        }

        @Override
        public @Nullable Batch nextBatch() {
            int rows = arrays.isEmpty() ? 0 : Math.min(arrays.get(0).length() - position, Batch.CAPACITY);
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
    }
}
