package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.parquet.encoding.HybridDecoder;
import io.firepanda.internal.io.parquet.schema.Column;
import java.util.Arrays;

/**
 * The levels of the entries that a leaf's last read took, and what they say of the leaf and of each column above it. NULLs
 * and the ends of lists come at random, so the loops here have no branch on a level.
 */
final class Entries {
    private final Column.Levels leaf;
    private final Scratch scratch = new Scratch();
    private int count;
    private int[] repetitions = new int[0];
    private int[] definitions = new int[0];

    /** Whether every entry has a value, in which case {@code definitions} is not filled in. */
    private boolean isFull;

    Entries(Column.Levels leaf) {
        this.leaf = leaf;
    }

    int count() {
        return count;
    }

    boolean isFull() {
        return isFull;
    }

    void clear() {
        count = 0;
        isFull = true;
    }

    void grow(int capacity) {
        repetitions = Arrays.copyOf(repetitions, capacity);
        definitions = Arrays.copyOf(definitions, capacity);
    }

    /** Adds a page's next entries, and gives the number of them that have a value. */
    int take(HybridDecoder levels, int added) {
        int first = count;
        count += added;
        if (leaf.defined() == 0 || (isFull && levels.skipIfAll(leaf.defined(), added))) {
            return added;
        } else if (isFull) {
            Arrays.fill(definitions, 0, first, leaf.defined());
        }
        levels.read(definitions, first, added);
        int present = OutOfLine.getAsInt(() -> countPresent(first, count));
        isFull &= present == added;
        return present;
    }

    private int countPresent(int from, int to) {
        int present = 0;
        for (int entry = from; entry < to; entry++) {
            present += atLeast(definitions[entry], leaf.defined());
        }
        return present;
    }

    /** Gives the last entries their repetition levels. */
    void setLastRepetitions(int[] levels, int from, int length) {
        System.arraycopy(levels, from, repetitions, count - length, length);
    }

    /**
     * Writes for each row of the leaf the place of its value among those that are present, and gives the number of rows. A
     * NULL gets the place of the next value, or 0 after the last. Not if {@link #isFull}.
     */
    int placeValues(int[] places) {
        int rows = 0;
        int taken = 0;
        for (int entry = 0; entry < count; entry++) {
            places[rows] = taken;
            taken += atLeast(definitions[entry], leaf.defined());
            rows += atLeast(definitions[entry], leaf.slot());
        }
        for (int row = rows - 1; row >= 0 && places[row] == taken; row--) {
            places[row] = 0;
        }
        return rows;
    }

    /** Sets the NULL flags of a vector that has the rows of the column with these levels. */
    void flagNulls(Column.Levels column, Vector out) {
        if (isFull) {
            return;
        }
        int[] ofRows = leaf.depth() == 0 ? definitions : scratch.ints(count + 1);
        if (leaf.depth() > 0 && OutOfLine.getAsInt(() -> definitionsOfRows(column, ofRows)) != out.size()) {
            throw new DataException("the levels and the values do not agree");
        }
        OutOfLine.run(() -> flagBelow(ofRows, column.defined(), out.size(), out.nulls()));
    }

    private int definitionsOfRows(Column.Levels column, int[] out) {
        int rows = 0;
        for (int entry = 0; entry < count; entry++) {
            out[rows] = definitions[entry];
            rows += startsRow(entry, column);
        }
        return rows;
    }

    private static void flagBelow(int[] levels, int least, int count, boolean[] flags) {
        for (int row = 0; row < count; row++) {
            flags[row] = atLeast(levels[row], least) == 0;
        }
    }

    /** Makes {@code out} the rows of the list column with these levels, as views of so many elements. */
    void cutLists(Column.Levels list, int elements, ListVector out) {
        if (isFull) {
            Arrays.fill(definitions, 0, count, leaf.defined());
        }
        int[] starts = scratch.ints(count + 1);
        int rows = OutOfLine.getAsInt(() -> findStarts(list, starts));
        if (starts[0] != 0 || starts[rows] != elements) {
            throw new DataException("the lists and their elements do not agree");
        }
        out.reset(rows);
        for (int row = 0; row < rows; row++) {
            out.setView(row, starts[row], starts[row + 1] - starts[row]);
        }
        flagNulls(list, out);
    }

    /** Writes the number of elements before each list, and then that of all. Gives the number of lists. */
    private int findStarts(Column.Levels list, int[] starts) {
        int rows = 0;
        int taken = 0;
        int isOpen = 0;
        for (int entry = 0; entry < count; entry++) {
            int isStart = startsRow(entry, list);
            int hasElement = atLeast(definitions[entry], list.defined() + 1);
            int continues =
                    atLeast(repetitions[entry], list.depth() + 1) & atLeast(list.depth() + 1, repetitions[entry]);
            if ((continues & ~(hasElement & isOpen)) != 0 && !repeatsNull(entry, list)) {
                throw new DataException("an element belongs to no list");
            }
            starts[rows] = taken;
            rows += isStart;
            taken += (isStart | continues) & hasElement;
            isOpen = isOpen & ~isStart | isStart & hasElement;
        }
        starts[rows] = taken;
        return rows;
    }

    /** DuckDB writes a NULL array of a fixed size as one entry for each element that it would have. */
    private boolean repeatsNull(int entry, Column.Levels list) {
        return entry > 0 && definitions[entry] < list.defined() && definitions[entry] == definitions[entry - 1];
    }

    /** 1 if an entry begins a row of the column that has these levels, and otherwise 0. */
    private int startsRow(int entry, Column.Levels column) {
        return atLeast(column.depth(), repetitions[entry]) & atLeast(definitions[entry], column.slot());
    }

    /** 1 or 0. */
    private static int atLeast(int level, int least) {
        return (least - 1 - level) >>> 31;
    }
}
