package io.firepanda.internal.io.csv;

import io.firepanda.internal.io.text.TextFile;
import org.jspecify.annotations.Nullable;

/** What some cells of one column have in common. */
final class ColumnProfile {
    /**
     * So many cells of plain text, if they are the most of a block so far, make a text column that needs no explanation, and the rest of the block
     * need not be looked at.
     */
    private static final int ENOUGH_TEXT = 200;

    /** A cell to point at in a warning. */
    record Example(TextFile text, long offset, String excerpt) {}

    int forms = Forms.ANY;

    /** Cells that have a type, and those that are only text. */
    long typedCount;

    long textCount;

    /** A bit for the length of each typed cell, modulo 64. */
    long lengths;

    @Nullable
    Example first;

    @Nullable
    Example firstText;

    /** The first cell whose value depends on how it is read. */
    @Nullable
    Example firstDoubt;

    /** A cell that ruled out the last type of those before it. */
    @Nullable
    Example firstConflict;

    /**  The first cell that is neither a BIGINT nor a time in whole microseconds.  */
    @Nullable
    Example firstUnusual;

    /** Takes in a column of a batch. */
    void add(TextFile text, RowAssembler rows, int count, int column, CellClassifier cells) {
        byte[] data = rows.data();
        int[] fields = rows.fields();
        int end = count * rows.stride();
        for (int slot = 2 * column;
                slot < end && (textCount < ENOUGH_TEXT || textCount < typedCount);
                slot += rows.stride()) {
            int length = fields[slot + 1];
            int own = length > 0 ? cells.forms(data, fields[slot], length) : Forms.ANY;
            if (own == Forms.ANY) {
                continue;
            } else if ((forms & own) != forms || ((own & Forms.TYPES) == 0 && firstText == null)) {
                narrow(
                        own,
                        new Example(
                                text,
                                rows.offsetOf(fields[slot]),
                                TextFile.excerpt(data, fields[slot], fields[slot] + length)));
            }
            if ((own & Forms.TYPES) == 0) {
                textCount++;
            } else {
                typedCount++;
                lengths |= 1L << length;
            }
        }
    }

    private void narrow(int own, Example cell) {
        forms &= own;
        first = first == null ? cell : first;
        firstUnusual =
                firstUnusual == null && (own & (Forms.POINT_BIGINT | Forms.WHOLE_MICROS)) == 0 ? cell : firstUnusual;
        firstText = firstText == null && (own & Forms.TYPES) == 0 ? cell : firstText;
        firstDoubt = firstDoubt == null && (own & Forms.CERTAIN) == 0 ? cell : firstDoubt;
        firstConflict = firstConflict == null && (forms & Forms.TYPES) == 0 ? cell : firstConflict;
    }

    /** Takes in the cells that come after these. */
    void add(ColumnProfile later) {
        forms &= later.forms;
        typedCount += later.typedCount;
        textCount += later.textCount;
        lengths |= later.lengths;
        firstText = firstText == null ? later.firstText : firstText;
        firstDoubt = firstDoubt == null ? later.firstDoubt : firstDoubt;
        first = first == null ? later.first : first;
        firstUnusual = firstUnusual == null ? later.firstUnusual : firstUnusual;
        if (firstConflict == null && (forms & Forms.TYPES) == 0) {
            firstConflict = later.firstConflict == null ? later.first : later.firstConflict;
        }
    }

    boolean isEmpty() {
        return typedCount + textCount == 0;
    }
}
