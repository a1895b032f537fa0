package io.firepanda.internal.core.text;

import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Steps through valid UTF-8 in place. Positions are byte offsets, and an end is exclusive. */
public final class Utf8 {
    private Utf8() {}

    public static boolean isContinuation(byte value) {
        return value < (byte) 0xC0;
    }

    public static boolean isAscii(byte[] data, int start, int end) {
        long bits = 0;
        int at = start;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            bits |= ByteWords.get(data, at);
        }
        for (; at < end; at++) {
            bits |= data[at];
        }
        return isAscii(bits);
    }

    private static boolean isAscii(long word) {
        return (word & ByteWords.HIGH_BITS) == 0;
    }

    /** Whether bytes from outside are well formed: no overlong form, surrogate or cut-off sequence. */
    public static boolean isValid(byte[] data, int start, int end) {
        if (isAscii(data, start, end)) {
            return true;
        }
        byte[] again = new String(data, start, end - start, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8);
        return Arrays.equals(data, start, end, again, 0, again.length);
    }

    public static int codePointCount(byte[] data, int start, int end) {
        int count = 0;
        int at = start;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            long word = ByteWords.get(data, at);
            count += Long.bitCount((~word | word << 1) & ByteWords.HIGH_BITS);
        }
        for (; at < end; at++) {
            count += isContinuation(data[at]) ? 0 : 1;
        }
        return count;
    }

    /** The position {@code count} code points after {@code start}, or {@code end} if there are fewer. */
    public static int forward(byte[] data, int start, int end, long count) {
        if (count >= end - start) {
            return end;
        }
        int at = start;
        long left = count;
        // A word may reach past the range, but not past the array. What lies there can only end this loop early.
        while (left > 0 && at <= data.length - Long.BYTES && isAscii(ByteWords.get(data, at))) {
            int step = (int) Math.min(left, Long.BYTES);
            at += step;
            left -= step;
        }
        for (; left > 0 && at < end; left--) {
            at += width(data[at]);
        }
        return at;
    }

    /** The position {@code count} code points before {@code end}, or {@code start} if there are fewer. */
    public static int backward(byte[] data, int start, int end, long count) {
        if (count >= end - start) {
            return start;
        }
        int at = end;
        long left = count;
        while (left > 0 && at >= Long.BYTES && isAscii(ByteWords.get(data, at - Long.BYTES))) {
            int step = (int) Math.min(left, Long.BYTES);
            at -= step;
            left -= step;
        }
        for (; left > 0 && at > start; left--) {
            do {
                at--;
            } while (isContinuation(data[at]));
        }
        return at;
    }

    /** The number of bytes in the code point that begins with this one. */
    public static int width(byte first) {
        return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
    }

    public static int codePointAt(byte[] data, int at) {
        int width = width(data[at]);
        int codePoint = width == 1 ? data[at] : data[at] & (0x7F >> width);
        for (int index = 1; index < width; index++) {
            codePoint = codePoint << 6 | (data[at + index] & 0x3F);
        }
        return codePoint;
    }

    public static void append(int codePoint, ByteBuilder out) {
        if (codePoint < 0x80) {
            out.append(codePoint);
            return;
        }
        int continuations = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        out.append(0xFF80 >> continuations | codePoint >> 6 * continuations);
        for (int shift = 6 * (continuations - 1); shift >= 0; shift -= 6) {
            out.append(0x80 | (codePoint >> shift & 0x3F));
        }
    }
}
