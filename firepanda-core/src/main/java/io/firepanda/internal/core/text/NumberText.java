package io.firepanda.internal.core.text;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Vector;
import java.math.BigInteger;

/** Prints integers and decimals. */
public final class NumberText {
    /** The numbers that have as many digits as a word has bytes. */
    private static final int WORD_OF_DIGITS = 100_000_000;

    private NumberText() {}

    /** Appends a number, padded with zeros to {@code width} digits. */
    public static void integer(long value, int width, ByteBuilder out) {
        if (value < 0) {
            out.append('-');
        }
        digits(value, width, out);
    }

    /** Appends the digits without a sign. Most fields of dates and times have two. */
    static void digits(long value, int width, ByteBuilder out) {
        if (width == 2 && value >= 0 && value < 100) {
            int start = out.extend(2);
            out.bytes()[start] = (byte) ('0' + (int) value / 10);
            out.bytes()[start + 1] = (byte) ('0' + (int) value % 10);
        } else {
            inWords(value, width, out);
        }
    }

    private static void inWords(long value, int width, ByteBuilder out) {
        int count = Math.max(digitCount(value), width);
        // The first word may be written past the number's end.
        int start = out.extend(count + Long.BYTES);
        out.truncate(start + count);
        byte[] bytes = out.bytes();
        long rest = value;
        long following = 0;
        int left = count;
        for (; left > Long.BYTES; left -= Long.BYTES) {
            following = eightDigits(Math.abs(rest % WORD_OF_DIGITS));
            ByteWords.set(bytes, start + left - Long.BYTES, following);
            rest /= WORD_OF_DIGITS;
        }
        int unused = Byte.SIZE * (Long.BYTES - left);
        // The shift is in two steps, since Java takes one by 64 as one by 0.
        ByteWords.set(
                bytes, start, eightDigits(Math.abs(rest)) >>> unused | following << 1 << (Long.SIZE - 1 - unused));
    }

    /**
     * Splits a number into two lanes of four digits, those into lanes of two, and those into single digits. A lane is
     * divided by multiplying with a reciprocal, which is exact for values so small.
     */
    private static long eightDigits(long value) {
        long fours = value / 10_000 | value % 10_000 << 32;
        long hundreds = (fours * ((1 << 19) / 100 + 1) >>> 19) & 0x0000007F_0000007FL;
        long twos = hundreds | (fours - 100 * hundreds) << 16;
        long tens = (twos * ((1 << 10) / 10 + 1) >>> 10) & 0x000F_000F_000F_000FL;
        return (tens | (twos - 10 * tens) << 8) + '0' * ByteWords.ONES;
    }

    static int digitCount(long value) {
        if (value == Long.MIN_VALUE) {
            return Decimals.MAX_LONG_DIGITS + 1;
        }
        long magnitude = Math.abs(value) | 1;
        // A bit is 0.301 of a digit, so this is the count or one less.
        int estimate = (Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 301 / 1000;
        return estimate + (magnitude >= Decimals.powerOfTen(estimate) ? 1 : 0);
    }

    static void exact(Vector vector, int row, int scale, boolean hasWholePart, ByteBuilder out) {
        int width = hasWholePart ? scale + 1 : scale;
        if (!(vector instanceof Int128Vector wide)) {
            integer(vector.asLongs().values()[row], width, out);
        } else if (wide.fitsLong(row)) {
            integer(wide.low()[row], width, out);
        } else {
            BigInteger value = wide.getBigInteger(row);
            String digits = value.abs().toString();
            out.append((value.signum() < 0 ? "-" : "") + "0".repeat(Math.max(0, width - digits.length())) + digits);
        }
        insertPoint(scale, out);
    }

    /** Puts a point before the last digits, if there are to be any after it. */
    static void insertPoint(int places, ByteBuilder out) {
        if (places > 0) {
            int point = out.extend(1) - places;
            System.arraycopy(out.bytes(), point, out.bytes(), point + 1, places);
            out.bytes()[point] = '.';
        }
    }
}
