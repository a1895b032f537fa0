package io.firepanda.internal.exec.rows;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** A growable set of rows, a vector for each column. Once it is sealed, any number of threads may read it as a batch. */
public final class RowBuffer implements Batch {
    /** Strings of so few rows are handed out as codes, so that what follows a join works on each once. */
    private static final int MAX_ROWS_AS_DICTIONARY = Scan.MORSEL_ROWS;

    private static final int BLOCKS_PER_MORSEL = Scan.MORSEL_ROWS / Batch.CAPACITY;

    private final List<DataType> types;
    private final Vector[] columns;
    private final int[] rowsGathered;
    private int size;
    private boolean sealed;

    public RowBuffer(List<DataType> types) {
        this.types = types;
        this.columns = Vector.of(types);
        this.rowsGathered = new int[columns.length];
    }

    /** The given blocks as one, sealed. */
    public static RowBuffer concat(List<DataType> types, List<RowBuffer> blocks, Execution execution) {
        return concat(types, blocks, List.of(), execution);
    }

    /** @param sortKeys the columns whose strings are worth making codes, if they repeat */
    private static RowBuffer concat(
            List<DataType> types, List<RowBuffer> blocks, List<Integer> sortKeys, Execution execution) {
        if (blocks.size() == 1) {
            return blocks.get(0).seal();
        }
        long total = blocks.stream().mapToLong(RowBuffer::size).sum();
        RowBuffer all = new RowBuffer(types);
        all.size = total > Integer.MAX_VALUE ? -1 : (int) total;
        execution.scheduler().forEachTask(types.size(), total, column -> {
            Vector target = all.columns[column];
            target.reset(all.size);
            List<Vector> parts =
                    blocks.stream().map(block -> block.columns[column]).toList();
            if (!(target instanceof BytesVector strings
                    && DictionaryMerge.concat(parts, strings, sortKeys.contains(column), execution.context()))) {
                target.reset(0);
                if (target instanceof BytesVector plain) {
                    execution.context().checkCancelled();
                    plain.expectBytes(parts.stream()
                            .mapToLong(part -> part.asBytes().totalLength())
                            .sum());
                }
                for (Vector part : parts) {
                    execution.context().checkCancelled();
                    OutOfLine.run(() -> target.append(part));
                }
            }
            tighten(target);
        });
        all.sealed = true;
        return all;
    }

    /** As {@link #concat}, but empties the list, and makes the reservation account for the result alone. */
    public static RowBuffer takeAll(
            List<DataType> types, List<RowBuffer> blocks, Reservation memory, Execution execution) {
        return takeAllToSort(types, blocks, List.of(), memory, execution);
    }

    /** As {@link #takeAll}. Strings that repeat in the key columns become codes, so that each is compared once. */
    public static RowBuffer takeAllToSort(
            List<DataType> types, List<RowBuffer> blocks, List<Integer> keys, Reservation memory, Execution execution) {
        RowBuffer all = concat(types, blocks, keys, execution);
        blocks.clear();
        memory.resize(all.retainedBytes());
        return all;
    }

    /** A flow of blocks, none empty or larger than a batch. */
    public static Flow flow(List<RowBuffer> blocks) {
        blocks.forEach(RowBuffer::seal);
        int morsels = (blocks.size() + BLOCKS_PER_MORSEL - 1) / BLOCKS_PER_MORSEL;
        long rows = blocks.stream().mapToLong(RowBuffer::size).sum();
        return Flow.of(() -> MorselSource.of(morsels, rows, morsel -> {
            int first = morsel * BLOCKS_PER_MORSEL;
            Iterator<RowBuffer> next = blocks.subList(first, Math.min(blocks.size(), first + BLOCKS_PER_MORSEL))
                    .iterator();
            return () -> next.hasNext() ? next.next() : null;
        }));
    }

    /** The rows of some blocks from {@code from} up to {@code to}. */
    public static List<RowBuffer> slice(List<RowBuffer> blocks, long from, long to) {
        List<RowBuffer> kept = new ArrayList<>();
        long first = 0;
        for (RowBuffer block : blocks) {
            long offset = Math.max(0, from - first);
            long count = Math.min(block.size, to - first) - offset;
            first += block.size;
            if (count == block.size) {
                kept.add(block);
            } else if (count > 0) {
                RowBuffer part = new RowBuffer(block.types);
                part.append(block, (int) offset, (int) count);
                kept.add(part);
            }
        }
        return kept;
    }

    public List<DataType> types() {
        return types;
    }

    public void append(Batch batch) {
        append(batch, 0, batch.size());
    }

    public void append(Batch batch, int offset, int count) {
        assert !sealed;
        for (int column = 0; column < columns.length; column++) {
            columns[column].appendSharing(batch.column(column), offset, count);
        }
        size += count;
    }

    /** Becomes, from empty, a copy of all rows of another set in some order. */
    public void take(RowBuffer source, int[] order) {
        for (int column = 0; column < columns.length; column++) {
            Vector from = source.columns[column];
            // A gather of strings or lists would only borrow them.
            Vector gathered =
                    from instanceof BytesVector || from.type().isNested() ? Vector.of(from.type()) : columns[column];
            gathered.gather(from, order, source.size);
            if (gathered != columns[column]) {
                columns[column].appendSharing(gathered, 0, source.size);
            }
        }
        size = source.size;
    }

    /** Whether these rows and those of a batch would still make one batch. */
    public boolean hasRoomFor(Batch batch) {
        return size + batch.size() <= CAPACITY && retainedBytes() < JOINED_BYTES;
    }

    /** Whether one more row would still make one batch. */
    boolean hasRoom() {
        return size < CAPACITY && retainedBytes() < JOINED_BYTES;
    }

    /** Makes room in an empty set for so many rows. */
    RowBuffer expecting(int rows) {
        Stream.of(columns).forEach(column -> column.expectRows(rows));
        return this;
    }

    /** Starts over, with the same arrays. */
    public void clear() {
        assert !sealed;
        for (Vector column : columns) {
            column.reset(0);
        }
        size = 0;
    }

    /** Ends the writing, and finds the bounds of the columns for the kernels that will read them. */
    public RowBuffer seal() {
        if (!sealed) {
            sealed = true;
            Stream.of(columns).forEach(RowBuffer::tighten);
        }
        return this;
    }

    /** Finds whether a column has NULLs, and its bounds if it can have them. */
    public static void tighten(Vector column) {
        column.tightenNulls();
        if (column instanceof LongVector longs) {
            OutOfLine.run(longs::tightenBounds);
        }
    }

    /** The vectors of the columns from {@code from} up to {@code to}. */
    public Vector[] columns(int from, int to) {
        return Arrays.copyOfRange(columns, from, to);
    }

    /** The batches of a run of {@code order}, which lists rows of this set. */
    public BatchCursor cursor(int[] order, int from, int to) {
        SelectedBatch view = new SelectedBatch(types);
        int[] rows = new int[Math.min(CAPACITY, to - from)];
        int[] next = {from};
        return () -> {
            int count = Math.min(CAPACITY, to - next[0]);
            System.arraycopy(order, next[0], rows, 0, count);
            next[0] += count;
            return count == 0 ? null : view.pick(this, rows, count);
        };
    }

    /** A flow of the first {@code count} rows that {@code order} lists. */
    public Flow flow(int[] order, int count) {
        return Flow.of(() -> MorselSource.ofRuns(count, (from, to) -> cursor(order, from, to)));
    }

    public long retainedBytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int column) {
        return columns[column];
    }

    @Override
    public void gather(int column, int[] rows, int count, Vector out) {
        if (sealed
                && size <= MAX_ROWS_AS_DICTIONARY
                && columns[column] instanceof BytesVector strings
                && strings.dictionary() == null
                && isReadAgain(column, count)) {
            out.asBytes().gatherAsCodes(strings, rows, count);
        } else {
            out.gather(columns[column], rows, count);
        }
    }

    /** Whether more rows of a column have been asked for than it has. Workers race on the count, which is only a hint. */
    private boolean isReadAgain(int column, int count) {
        if (rowsGathered[column] <= size) {
            rowsGathered[column] += count;
        }
        return rowsGathered[column] > size;
    }
}
