package io.firepanda.internal.core.vector;

import org.jspecify.annotations.Nullable;

/** The first rows with the least and with the greatest value of a vector that is not nested. */
public record ExtremeRows(int least, int greatest) {
    /** Null if there is no value but NULL. */
    public static @Nullable ExtremeRows of(Vector values) {
        int least = 0;
        while (least < values.size() && values.isNull(least)) {
            least++;
        }
        return least == values.size() ? null : find(values, least);
    }

    /** Most rows lie strictly between the two by one word, and are not compared whole. */
    private static ExtremeRows find(Vector values, int first) {
        int least = first;
        int greatest = first;
        long leastWord = firstWord(values, first);
        long greatestWord = leastWord;
        for (int row = first + 1; row < values.size(); row++) {
            if (values.isNull(row)) {
                continue;
            }
            long word = firstWord(values, row);
            if (word <= leastWord && values.compare(row, values, least) < 0) {
                least = row;
                leastWord = word;
            } else if (word >= greatestWord && values.compare(row, values, greatest) > 0) {
                greatest = row;
                greatestWord = word;
            }
        }
        return new ExtremeRows(least, greatest);
    }

    /** Values in order have words in order, but different ones may tie. */
    private static long firstWord(Vector values, int row) {
        if (values instanceof DoubleVector doubles) {
            return DoubleVector.orderedBits(doubles.values()[row]);
        } else if (values instanceof BytesVector strings) {
            int length = Math.min(Long.BYTES, strings.length(row));
            return Long.reverseBytes(ShortBytes.firstWord(strings.data(), strings.start(row), length)) ^ Long.MIN_VALUE;
        }
        return values instanceof Int128Vector wide
                ? wide.orderedHigh(row)
                : values.asLongs().values()[row];
    }
}
