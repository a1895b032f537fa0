package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.internal.core.vector.ByteBuilder;

/** Writes what {@link HybridDecoder} reads. */
public final class HybridEncoder {
    private static final int GROUP = 8;

    /** A shorter repeat saves too few bytes to pay for breaking a packed run. */
    private static final int MIN_REPEAT = 2 * GROUP;

    private HybridEncoder() {}

    public static void encode(int[] values, int from, int to, int width, ByteBuilder out) {
        int packedFrom = from;
        int at = from;
        while (at < to) {
            int end = at + 1;
            while (end < to && values[end] == values[at]) {
                end++;
            }
            if (end - at >= MIN_REPEAT) {
                appendPacked(values, packedFrom, at, width, out);
                appendVarint((long) (end - at) << 1, out);
                for (int shift = 0; shift < width; shift += Byte.SIZE) {
                    out.append(values[at] >>> shift);
                }
                packedFrom = end;
                at = end;
            } else {
                at += GROUP;
            }
        }
        appendPacked(values, packedFrom, to, width, out);
    }

    private static void appendPacked(int[] values, int from, int to, int width, ByteBuilder out) {
        if (from == to) {
            return;
        }
        int groups = (to - from + GROUP - 1) / GROUP;
        appendVarint((long) groups << 1 | 1, out);
        int at = out.extend((long) groups * width);
        byte[] bytes = out.bytes();
        long pending = 0;
        int pendingBits = 0;
        for (int index = from; index < from + groups * GROUP; index++) {
            pending |= (index < to ? (long) values[index] : 0) << pendingBits;
            for (pendingBits += width; pendingBits >= Byte.SIZE; pendingBits -= Byte.SIZE) {
                bytes[at++] = (byte) pending;
                pending >>>= Byte.SIZE;
            }
        }
    }

    private static void appendVarint(long value, ByteBuilder out) {
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            out.append((int) rest | 0x80);
        }
        out.append((int) rest);
    }
}
