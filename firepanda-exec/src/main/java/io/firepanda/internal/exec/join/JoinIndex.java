package io.firepanda.internal.exec.join;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.types.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the build rows with a code: the first of them, and from each the next. Workers build it together, without locks. */
final class JoinIndex {
    /** Fewer pairs are not worth the arrays of full batches. */
    private static final int MIN_PAIRS_TO_LAY_OUT = 512;

    /** Laying out a build row was measured at about a third of the cost of following a link. */
    private static final int ROWS_LAID_OUT_PER_PAIR = 3;

    private final LongVector codes;
    private final FirstRows firsts;

    /** For each row, the next one plus one. */
    private final int[] next;

    private final @Nullable KeyFilter bitmap;
    private final Reservation memory;
    private final RowRanges ranges;
    private boolean unique = true;

    // Made on demand, under the lock.
    private @Nullable KeyFilter filter;
    private @Nullable MatchRuns runs;
    private double rowsPerCode;
    private long hits;

    /**
     * Indexes the rows whose code is not NULL.
     *
     * @param codes with tight bounds
     * @param isExact false if the codes are hashes, so that the caller checks each row that it is given
     * @param filter of the codes, if it is known
     */
    JoinIndex(LongVector codes, boolean isExact, @Nullable KeyFilter filter, RowRanges ranges, Reservation memory) {
        this.codes = codes;
        this.filter = filter;
        this.memory = memory;
        this.ranges = ranges;
        memory.add((long) Integer.BYTES * codes.size());
        next = new int[codes.size()];
        if (KeyFilter.fitsBitmap(codes.max() - codes.min(), codes.size())) {
            bitmap = filter != null ? filter : new KeyFilter(codes, ranges);
            firsts = new RankedFirstRows(codes, bitmap, memory);
        } else {
            bitmap = null;
            firsts = new HashedFirstRows(codes, isExact, memory);
        }
        ranges.forEach(codes.size(), (from, to) -> {
            if (firsts.insert(from, to, next)) {
                unique = false;
            }
        });
    }

    /** Whether no two rows have the same code. */
    boolean isUnique() {
        return unique;
    }

    boolean isHashed() {
        return bitmap == null;
    }

    int rowCount() {
        return next.length;
    }

    /** A filter of the codes; null if there is no room for one. */
    synchronized @Nullable KeyFilter filter() {
        if (filter == null && hasRoomFor(KeyFilter.mostBytesIfScattered(rowCount()))) {
            filter = new KeyFilter(codes, RowRanges.WHOLE);
            memory.add(filter.retainedBytes());
        }
        return filter;
    }

    /** Counts some probe rows that have candidates. Gives the rows of each code as a run, once that pays and if there is room. */
    synchronized @Nullable MatchRuns runsFor(int moreHits) {
        hits += moreHits;
        long bytes = (long) MatchRuns.BYTES_PER_ROW * rowCount();
        boolean pays = runs == null
                && (double) hits * rowsPerCode() >= Math.max(MIN_PAIRS_TO_LAY_OUT, rowCount() / ROWS_LAID_OUT_PER_PAIR);
        if (pays && rowCount() <= HashedFirstRows.MAX_ROWS && hasRoomFor(bytes)) {
            memory.add(bytes);
            runs = new MatchRuns(firstOfEachRow(), ranges.inTurn());
        }
        return runs;
    }

    /** The mean length of a chain. */
    private double rowsPerCode() {
        if (rowsPerCode == 0) {
            int links = 0;
            for (int link : next) {
                links += -link >>> 31;
            }
            rowsPerCode = (double) rowCount() / Math.max(1, rowCount() - links);
        }
        return rowsPerCode;
    }

    private boolean hasRoomFor(long bytes) {
        return memory.bytes() + bytes <= memory.budget();
    }

    /** The next row with the same code, or -1. */
    int next(int row) {
        return next[row] - 1;
    }

    /** For each build row, the first row with its code: a number for its group. It is NULL for a row that is not indexed. */
    LongVector firstRows() {
        int[] first = firstOfEachRow();
        LongVector numbers = new LongVector(DataType.BIGINT);
        numbers.reset(first.length);
        Arrays.setAll(numbers.values(), row -> row < first.length ? first[row] : 0);
        numbers.addNulls(codes);
        return numbers;
    }

    private int[] firstOfEachRow() {
        int[] first = new int[rowCount()];
        findFirst(codes, first.length, first, new Scratch());
        return first;
    }

    /** Writes the first build row for each code, or -1. */
    void findFirst(LongVector wanted, int count, int[] out, Scratch scratch) {
        firsts.find(wanted.values(), count, out, scratch);
        if (wanted.mayHaveNulls()) {
            OutOfLine.run(() -> Selections.negateFlagged(wanted.nulls(), count, out));
        }
    }

    /** Sets the flag of each row whose code some build row has. The index is not {@linkplain #isHashed hashed}. */
    void flagPresent(LongVector wanted, int count, boolean[] flags, int[] scratch) {
        int hits = requireNonNull(bitmap).selectPresent(wanted, count, scratch);
        OutOfLine.run(() -> {
            for (int index = 0; index < hits; index++) {
                flags[scratch[index]] = true;
            }
        });
    }
}
