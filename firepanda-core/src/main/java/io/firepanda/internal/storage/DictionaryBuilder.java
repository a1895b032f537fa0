package io.firepanda.internal.storage;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link ColumnDictionary} on all of a statement's threads. The rows' hashes are cut into partitions that
 * fit the cache, each partition finds the first row with each hash, and every other row is then compared with that
 * one.
 */
final class DictionaryBuilder {
    static final int SCRATCH_BYTES_PER_ROW = 2 * Integer.BYTES + Long.BYTES;
    private static final int ROWS_PER_PARTITION = 1 << 15;
    private static final int MAX_PARTITIONS = 1 << 10;

    private final Table table;
    private final int column;
    private final DataType type;
    private final QueryContext context;
    private final int partitions;
    private final Piece[] pieces;
    private final int[][] codes;
    private volatile boolean hasCollision;

    /** A chunk's rows that are not NULL, in the order of their partitions.
     *
     * @param words at first each row's hash, and then the id of the first row with that hash
     * @param starts where each partition starts, and last where they end
     */
    private record Piece(int[] rows, long[] words, int[] starts) {}

    private DictionaryBuilder(Table table, int column, QueryContext context) {
        this.table = table;
        this.column = column;
        this.context = context;
        this.type = table.schema().field(column).type();
        this.partitions = (int) Math.min(MAX_PARTITIONS, Long.highestOneBit(table.rowCount() / ROWS_PER_PARTITION + 1));
        this.pieces = new Piece[table.chunks().size()];
        this.codes = new int[pieces.length][];
    }

    /** Null if two different strings have the same 64-bit hash. The caller holds a reference on the table. */
    static @Nullable ColumnDictionary build(Table table, int column, QueryContext context) {
        try (Reservation memory = context.memory().reserve("a column's dictionary")) {
            memory.resize(SCRATCH_BYTES_PER_ROW * table.rowCount());
            return new DictionaryBuilder(table, column, context).build(memory);
        }
    }

    private @Nullable ColumnDictionary build(Reservation memory) {
        inParallel(pieces.length, chunk -> pieces[chunk] = partition(chunk));
        inParallel(partitions, this::findFirstRows);
        int[] firstCodes = new int[pieces.length + 1];
        inParallel(pieces.length, chunk -> firstCodes[chunk + 1] = markFirstRows(chunk));
        Selections.accumulate(firstCodes);
        memory.add((long) Long.BYTES * firstCodes[pieces.length]);
        long[] firstRows = new long[firstCodes[pieces.length]];
        inParallel(pieces.length, chunk -> numberFirstRows(chunk, firstCodes[chunk], firstRows));
        inParallel(pieces.length, this::numberOtherRows);
        // No two integers have the same hash.
        if (Lane.of(type) != Lane.LONG) {
            inParallel(pieces.length, chunk -> verify(chunk, firstRows));
        }
        boolean hasNulls = table.chunks().stream()
                .anyMatch(chunk -> chunk.columns().get(column).nullCount() > 0);
        return hasCollision ? null : new ColumnDictionary(codes, firstRows, hasNulls);
    }

    private void inParallel(int count, IntConsumer task) {
        context.scheduler().forEachTask(count, table.rowCount(), task);
    }

    private Piece partition(int chunk) {
        int size = table.chunks().get(chunk).size();
        long[] hashes = new long[size];
        int[] present = new int[size];
        long[] batchHashes = new long[Batch.CAPACITY];
        forEachBatch(chunk, (offset, values) -> {
            Keys.hash(new Vector[] {values}, 0, values.size(), batchHashes);
            System.arraycopy(batchHashes, 0, hashes, offset, values.size());
        });
        int count = stored(chunk).selectNulls(0, false, null, size, present);
        Piece piece = new Piece(new int[count], new long[count], new int[partitions + 1]);
        for (int index = 0; index < count; index++) {
            piece.starts[partitionOf(hashes[present[index]]) + 1]++;
        }
        Selections.accumulate(piece.starts);
        scatter(hashes, present, piece);
        return piece;
    }

    private void scatter(long[] hashes, int[] rows, Piece piece) {
        int[] next = piece.starts.clone();
        for (int index = 0; index < piece.rows.length; index++) {
            int place = next[partitionOf(hashes[rows[index]])]++;
            piece.rows[place] = rows[index];
            piece.words[place] = hashes[rows[index]];
        }
    }

    private int partitionOf(long hash) {
        return (int) (hash >>> Integer.SIZE) & (partitions - 1);
    }

    private void findFirstRows(int partition) {
        GroupTable seen = GroupTable.forScatteredKeys(
                List.of(DataType.BIGINT), (int) Math.min(ROWS_PER_PARTITION, table.rowCount() / 2));
        LongVector hashes = new LongVector(DataType.BIGINT);
        long[] firstRows = new long[0];
        for (int chunk = 0; chunk < pieces.length; chunk++) {
            Piece piece = pieces[chunk];
            int end = piece.starts[partition + 1];
            for (int from = piece.starts[partition]; from < end; from += Batch.CAPACITY) {
                hashes.reset(Math.min(Batch.CAPACITY, end - from));
                System.arraycopy(piece.words, from, hashes.values(), 0, hashes.size());
                int known = seen.size();
                int[] groups = OutOfLine.get(() -> seen.findOrAdd(new Vector[] {hashes}, hashes.size()));
                firstRows = Vector.grown(firstRows, seen.size());
                replaceHashes(chunk, from, hashes.size(), groups, known, firstRows);
            }
        }
    }

    private void replaceHashes(int chunk, int from, int count, int[] groups, int firstNewGroup, long[] firstRows) {
        Piece piece = pieces[chunk];
        // Backwards, so that the earliest row of a new group is written last.
        for (int index = count - 1; index >= 0; index--) {
            if (groups[index] >= firstNewGroup) {
                firstRows[groups[index]] = ChunkReader.rowId(chunk, piece.rows[from + index]);
            }
        }
        for (int index = 0; index < count; index++) {
            piece.words[from + index] = firstRows[groups[index]];
        }
    }

    /**
     * Sets the code of each row that is the first with its value to 0, and all others to -1. Gives the number of the
     * former.
     */
    private int markFirstRows(int chunk) {
        Piece piece = pieces[chunk];
        int[] marks = new int[table.chunks().get(chunk).size()];
        Arrays.fill(marks, -1);
        int count = 0;
        for (int index = 0; index < piece.rows.length; index++) {
            int isFirst = piece.words[index] == ChunkReader.rowId(chunk, piece.rows[index]) ? 1 : 0;
            marks[piece.rows[index]] += isFirst;
            count += isFirst;
        }
        codes[chunk] = marks;
        return count;
    }

    private void numberFirstRows(int chunk, int firstCode, long[] firstRows) {
        int[] marks = codes[chunk];
        for (int row = 0, code = firstCode; row < marks.length; row++) {
            if (marks[row] == 0) {
                firstRows[code] = ChunkReader.rowId(chunk, row);
                marks[row] = code++;
            }
        }
    }

    /** A first row, which other threads read meanwhile, is given the code that it has already. */
    private void numberOtherRows(int chunk) {
        Piece piece = pieces[chunk];
        for (int index = 0; index < piece.rows.length; index++) {
            long first = piece.words[index];
            codes[chunk][piece.rows[index]] = codes[ChunkReader.chunkOf(first)][ChunkReader.rowOf(first)];
        }
    }

    private void verify(int chunk, long[] firstRows) {
        RowFetcher fetcher = new RowFetcher(table, column);
        Vector[] firsts = {Vector.of(type)};
        int[] rows = new int[Batch.CAPACITY];
        int[] places = new int[Batch.CAPACITY];
        long[] ids = new long[Batch.CAPACITY];
        forEachBatch(chunk, (offset, values) -> {
            int count = 0;
            for (int row = 0; row < values.size(); row++) {
                int code = codes[chunk][offset + row];
                if (code >= 0 && firstRows[code] != ChunkReader.rowId(chunk, offset + row)) {
                    rows[count] = row;
                    ids[count++] = firstRows[code];
                }
            }
            int repeats = Selections.run(0, count, places);
            OutOfLine.run(() -> fetcher.fetch(ids, repeats, firsts[0]));
            if (OutOfLine.getAsInt(() -> Keys.keepEqual(new Vector[] {values}, rows, firsts, places, repeats))
                    < repeats) {
                hasCollision = true;
            }
        });
    }

    private ColumnChunk stored(int chunk) {
        return table.chunks().get(chunk).columns().get(column);
    }

    @FunctionalInterface
    private interface BatchAction {
        void accept(int offset, Vector values);
    }

    private void forEachBatch(int chunk, BatchAction action) {
        Vector values = Vector.of(type);
        int size = stored(chunk).size();
        int step = table.chunks().get(chunk).batchRows(new int[] {column});
        for (int offset = 0; offset < size; offset += step) {
            stored(chunk).read(offset, Math.min(step, size - offset), values);
            action.accept(offset, values);
        }
    }
}
