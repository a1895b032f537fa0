package io.firepanda.internal.core.vector;

import io.firepanda.internal.core.jit.OutOfLine;
import org.jspecify.annotations.Nullable;

/**
 * The rows that move through a pipeline together. Columns are produced on demand, so one that a filter has made
 * needless for most rows is read for only the rest. A batch and its vectors last until their producer's next batch.
 *
 * <p>A selection vector is an ascending {@code int[]} of row numbers with a count.
 */
public interface Batch {
    /**
     * The most rows that a source or an operator puts in a batch: a dozen columns of them stay in the L2 cache. The work that is
     * done once a batch is slow until it is compiled, and a quarter as many rows was measured to cost a new JVM 15% more.
     */
    int CAPACITY = 8192;

    /** The rows to take at a time where they may be very wide, or where a program waits for them. */
    int MODEST_ROWS = 2048;

    /** Whoever gathers rows into a batch stops past this size, or long strings would add up to gigabytes. */
    int JOINED_BYTES = 8 << 20;

    /** How many of some rows, which take so many bytes together, to handle at a time: a full batch, unless they are wide. */
    static int rowsAtATime(int rows, long bytes) {
        return (int) Math.max(1, Math.min(CAPACITY, JOINED_BYTES / (1 + bytes / Math.max(1, rows))));
    }

    int size();

    /** All rows of a column. The caller must not change the vector. */
    Vector column(int column);

    /** Fills {@code out} with some rows of a column, in any order and with repeats, as {@link Vector#gather} does. */
    default void gather(int column, int[] rows, int count, Vector out) {
        out.gather(column(column), rows, count);
    }

    /**
     * Selects the rows of a LONG-lane column that lie from {@code min} to {@code max}. Stored data answers from its
     * statistics, or else in place, without widening the column.
     *
     * @param rows the candidates, or null for all rows
     * @param out receives the selection, and may be {@code rows}
     * @return the number of rows selected
     */
    default int selectRange(int column, long min, long max, int @Nullable [] rows, int count, int[] out) {
        LongVector values = column(column).asLongs();
        return OutOfLine.getAsInt(() -> Selections.inRange(values, min, max, rows, count, out));
    }

    /** As {@link #selectRange}, for the rows of any column that are NULL, or else for those that are not. */
    default int selectNulls(int column, boolean wanted, int @Nullable [] rows, int count, int[] out) {
        Vector values = column(column);
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows == null ? index : rows[index];
            out[kept] = row;
            kept += values.isNull(row) == wanted ? 1 : 0;
        }
        return kept;
    }

    /**
     * As {@link #selectRange}, for the strings that equal a constant, or else for those that differ. Gives -1, and
     * writes nothing, if that cannot be told more quickly than by reading the column.
     */
    default int selectEqual(int column, byte[] constant, boolean wanted, int @Nullable [] rows, int count, int[] out) {
        return -1;
    }

    /**
     * Fills {@code out} with the lengths of some strings, or with null of all, in bytes or in characters. False, and nothing is
     * written, if that cannot be told more quickly than by reading the column.
     */
    default boolean gatherLengths(int column, boolean inCharacters, int @Nullable [] rows, int count, LongVector out) {
        return false;
    }

    /** As {@link #selectRange}, for the rows whose value's bit is set. Rows that are NULL may be selected too. */
    default int selectMembers(int column, ModularBitmap members, int @Nullable [] rows, int count, int[] out) {
        long[] values = column(column).asLongs().values();
        return OutOfLine.getAsInt(
                () -> rows == null ? members.select(values, null, count, out) : members.keep(values, rows, count, out));
    }
}
