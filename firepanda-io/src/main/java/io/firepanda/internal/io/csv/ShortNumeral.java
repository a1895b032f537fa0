package io.firepanda.internal.io.csv;

import io.firepanda.internal.io.text.ExactNumbers;

/** Reads the numbers that nearly all cells hold: an optional minus, a few digits and at most one point. It serves one thread. */
final class ShortNumeral {
    /** The digits as an integer, with their sign. */
    long unscaled;

    /** How many of them come after the point. */
    int scale;

    /** Whether the text is such a number, with no leading zero and few enough digits for a DOUBLE. It must not be empty. */
    boolean parse(byte[] data, int start, int length) {
        int end = start + length;
        boolean isNegative = data[start] == '-';
        int first = isNegative ? start + 1 : start;
        if (end - first > ExactNumbers.SAFE_DIGITS) {
            return false;
        }
        long value = 0;
        int point = end;
        for (int at = first; at < end; at++) {
            int digit = data[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (data[at] == '.' && point == end && at + 1 < end) {
                point = at;
            } else {
                return false;
            }
        }
        unscaled = isNegative ? -value : value;
        scale = Math.max(end - point - 1, 0);
        return point > first && (data[first] != '0' || point == first + 1) && !(isNegative && value == 0);
    }
}
