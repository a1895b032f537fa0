package io.firepanda.internal.io.csv;

import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.io.text.ExactNumbers;

/** Reads the numbers that nearly all cells hold: an optional minus, a few digits and at most one point. It serves one thread. */
final class ShortNumeral {
    private static final long ZEROS = ByteWords.ONES * '0';

    /** The digits as an integer, with their sign. */
    long unscaled;

    /** How many of them come after the point. */
    int scale;

    /** Whether the text is such a number, with no leading zero and few enough digits for a DOUBLE. It must not be empty. */
    boolean parse(byte[] data, int start, int length) {
        int end = start + length;
        boolean isNegative = data[start] == '-';
        int first = isNegative ? start + 1 : start;
        boolean fitsWord = first < end && end - first <= Long.BYTES && first + Long.BYTES <= data.length;
        int wholeDigits = fitsWord ? readWord(ByteWords.get(data, first), end - first) : readBytes(data, first, end);
        if (wholeDigits <= 0 || (wholeDigits > 1 && data[first] == '0')) {
            return false;
        }
        unscaled = isNegative ? -unscaled : unscaled;
        // Minus zero is a DOUBLE of its own.
        return !isNegative || unscaled != 0;
    }

    /** Whether the point could as well separate thousands, as in 12.345. */
    boolean couldBeThousands() {
        return scale == 3 && Math.abs(unscaled) >= 1_000 && Math.abs(unscaled) < 1_000_000;
    }

    /** Whether it could as well be a month and a year, as 10.2030 could. */
    boolean couldBeMonth() {
        return scale == 4 && unscaled >= 1_0000 && unscaled < 13_0000 && Math.abs(unscaled % 1_0000 - 2000) < 100;
    }

    /** As {@link #readBytes}, for the first bytes of a word, and without a branch on their number. */
    private int readWord(long word, int length) {
        long lanes = (word ^ ZEROS) << (Long.SIZE - Byte.SIZE * length);
        long others = ByteWords.nonDigits(lanes ^ ZEROS);
        scale = 0;
        if (others != 0) {
            int point = Long.numberOfTrailingZeros(others) & -Byte.SIZE;
            scale = Long.BYTES - 1 - point / Byte.SIZE;
            if (Long.bitCount(others) > 1 || (byte) (lanes >>> point) != ('.' ^ '0') || scale == 0) {
                return -1;
            }
            lanes = (lanes & (-1L << point << Byte.SIZE)) | (lanes & ~(-1L << point)) << Byte.SIZE;
        }
        // Joins neighbouring digits into pairs, the pairs into fours, and the fours into the number.
        lanes = (lanes * 10 + (lanes >>> Byte.SIZE)) & 0x00FF_00FF_00FF_00FFL;
        lanes = (lanes * 100 + (lanes >>> Short.SIZE)) & 0x0000_FFFF_0000_FFFFL;
        unscaled = (lanes * 10_000 + (lanes >>> Integer.SIZE)) & 0xFFFF_FFFFL;
        return scale == 0 ? length : length - scale - 1;
    }

    /** Reads digits and a point, and gives the number of digits before the point; -1 for any other text. */
    private int readBytes(byte[] data, int first, int end) {
        if (end - first > ExactNumbers.SAFE_DIGITS) {
            return -1;
        }
        long value = 0;
        int point = end;
        for (int at = first; at < end; at++) {
            if (TextCursor.isDigit(data[at])) {
                value = value * 10 + data[at] - '0';
            } else if (data[at] == '.' && point == end && at + 1 < end) {
                point = at;
            } else {
                return -1;
            }
        }
        unscaled = value;
        scale = Math.max(end - point - 1, 0);
        return point - first;
    }
}
