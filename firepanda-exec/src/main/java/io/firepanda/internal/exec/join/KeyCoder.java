package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import java.util.Arrays;

/**
 * Turns a join's keys into one {@code long} a row. If they are integers whose ranges on the build side fit, the code is
 * exact; otherwise it is a hash, and matches must be checked. A row that can match nothing gets a NULL code.
 */
final class KeyCoder {
    private final boolean[] nullSafe;
    private final long[] mins;
    private final long[] spans;
    private final boolean exact;

    /** The build side's keys have tight bounds. */
    KeyCoder(Vector[] buildKeys, boolean[] nullSafe) {
        this.nullSafe = nullSafe;
        mins = new long[buildKeys.length];
        spans = new long[buildKeys.length];
        int bits = 0;
        for (int key = 0; key < buildKeys.length; key++) {
            if (buildKeys[key] instanceof LongVector longs) {
                mins[key] = longs.min();
                spans[key] = longs.max() - longs.min();
                long greatestDigit = nullSafe[key] ? spans[key] | spans[key] + 1 : spans[key];
                bits += isOwnCode() ? 0 : Long.SIZE - Long.numberOfLeadingZeros(greatestDigit);
            } else {
                bits = Long.SIZE;
            }
        }
        exact = bits < Long.SIZE;
    }

    private boolean isOwnCode() {
        return nullSafe.length == 1 && !nullSafe[0];
    }

    boolean isExact() {
        return exact;
    }

    /** The codes of {@code count} rows: in {@code scratch}, or the key itself if there is one integer key. */
    LongVector code(Vector[] keys, int count, LongVector scratch) {
        if (exact && isOwnCode()) {
            return keys[0].asLongs();
        }
        scratch.reset(count);
        if (exact) {
            Arrays.fill(scratch.values(), 0, count, 0);
            for (int key = 0; key < keys.length; key++) {
                LongVector values = keys[key].asLongs();
                if (nullSafe[key] && values.mayHaveNulls()) {
                    appendWithNulls(values, mins[key], spans[key], scratch);
                } else {
                    append(values.values(), mins[key], spans[key], spans[key] + (nullSafe[key] ? 2 : 1), scratch);
                }
            }
        } else {
            Keys.hash(keys, 0, count, scratch.values());
        }
        for (int key = 0; key < keys.length; key++) {
            if (!nullSafe[key]) {
                scratch.addNulls(keys[key]);
            }
        }
        return scratch;
    }

    /** A value out of the build side's range turns the code to -1, which no build row has. */
    private static void append(long[] values, long min, long span, long radix, LongVector out) {
        long[] codes = out.values();
        for (int row = 0; row < out.size(); row++) {
            long miss = (Selections.within(values[row], min, span) - 1) | (codes[row] >> 63);
            codes[row] = (codes[row] * radix + (values[row] - min)) | miss;
        }
    }

    /** Where NULL matches NULL, it is the digit after the greatest value's. */
    private static void appendWithNulls(LongVector key, long min, long span, LongVector out) {
        long[] values = key.values();
        boolean[] nulls = key.nulls();
        long[] codes = out.values();
        for (int row = 0; row < out.size(); row++) {
            long present = Selections.maskUnless(nulls[row]);
            long miss = ((Selections.within(values[row], min, span) - 1) & present) | (codes[row] >> 63);
            codes[row] = (codes[row] * (span + 2) + ((values[row] - min) & present | (span + 1) & ~present)) | miss;
        }
    }
}
