package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.io.binary.ByteCursor;

/** DELTA_BINARY_PACKED: blocks of differences from a block's least one, bit-packed in miniblocks. Sums wrap around. */
public final class DeltaDecoder implements NumberDecoder {
    private final ByteCursor in;

    /** The bits of a {@code long} that the physical type lacks. */
    private final int spareBits;

    private final int miniblocks;
    private final int miniblockSize;
    private long left;
    private long value;
    private boolean isFirst = true;
    private long minDelta;
    private ByteCursor widths;
    private int width;
    private int leftInMiniblock;
    private long bitPosition;

    public DeltaDecoder(ByteCursor in, int bits) {
        long blockSize = in.readVarint();
        long count = in.readVarint();
        if (count <= 0 || blockSize < count || blockSize > Integer.MAX_VALUE || blockSize % (count * Byte.SIZE) != 0) {
            throw new DataException("a delta block has an impossible size");
        }
        this.in = in;
        spareBits = Long.SIZE - bits;
        miniblocks = (int) count;
        miniblockSize = (int) (blockSize / count);
        left = in.readVarint();
        value = in.readZigzag();
        widths = in.slice(0);
    }

    /** A decoder of the lengths at the cursor, which moves on to what follows them. */
    static DeltaDecoder ofLengths(ByteCursor in) {
        DeltaDecoder lengths = new DeltaDecoder(in.fork(), Integer.SIZE);
        DeltaDecoder scout = new DeltaDecoder(in, Integer.SIZE);
        for (long rest = scout.left; rest > 1; rest -= scout.miniblockSize) {
            scout.nextMiniblock();
            in.take((long) scout.miniblockSize / Byte.SIZE * scout.width);
        }
        return lengths;
    }

    @Override
    public void read(long[] out, int offset, int count) {
        for (int index = 0; index < count; index++) {
            out[offset + index] = next();
        }
    }

    long next() {
        if (left-- <= 0) {
            throw new DataException("a page has too few values");
        } else if (isFirst) {
            isFirst = false;
        } else {
            value += nextPacked() + minDelta;
        }
        return value << spareBits >> spareBits;
    }

    private long nextPacked() {
        if (leftInMiniblock == 0) {
            nextMiniblock();
            leftInMiniblock = miniblockSize;
            // The last miniblock's padding is not asked for, since some writers leave it out.
            long bits = Math.min(miniblockSize, left + 1) * width;
            bitPosition = (long) in.take((bits + 7) / Byte.SIZE) * Byte.SIZE;
        }
        leftInMiniblock--;
        int at = (int) (bitPosition >>> 3);
        int shift = (int) bitPosition & 7;
        bitPosition += width;
        long word = ByteWords.get(in.data(), at) >>> shift;
        if (shift + width > Long.SIZE) {
            word |= (long) in.data()[at + Long.BYTES] << (Long.SIZE - shift);
        }
        return width == Long.SIZE ? word : word & ((1L << width) - 1);
    }

    private void nextMiniblock() {
        if (widths.remaining() == 0) {
            minDelta = in.readZigzag();
            widths = in.slice(miniblocks);
        }
        width = widths.readByte();
        if (width > Long.SIZE) {
            throw new DataException("a bit width is " + width);
        }
    }
}
