package io.firepanda.internal.storage;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SimdSelections;
import org.jspecify.annotations.Nullable;

/**
 * Signed integers of 1, 2, 4 or 8 bytes off the heap. Each width has its own loops, since one loop that asks for the width at each row was measured at up to 2.5 times their time. The hottest are compiled apart, so that a new width does not make the JIT discard the others.
 */
record PackedIntegers(RawMemory memory, int width) {
    /** The fewest bytes that hold every value from {@code min} to {@code max}. */
    static int widthFor(long min, long max) {
        long magnitude = Math.max(~min, max);
        if (magnitude <= Short.MAX_VALUE) {
            return magnitude <= Byte.MAX_VALUE ? Byte.BYTES : Short.BYTES;
        }
        return magnitude <= Integer.MAX_VALUE ? Integer.BYTES : Long.BYTES;
    }

    /** See {@link ArrowArray#format}. */
    String arrowFormat() {
        return switch (width) {
            case Byte.BYTES -> "c";
            case Short.BYTES -> "s";
            case Integer.BYTES -> "i";
            default -> "l";
        };
    }

    void write(long[] values, int count) {
        switch (width) {
            case Byte.BYTES -> write(memory, Byte.BYTES, values, count);
            case Short.BYTES -> write(memory, Short.BYTES, values, count);
            case Integer.BYTES -> write(memory, Integer.BYTES, values, count);
            default -> write(memory, Long.BYTES, values, count);
        }
    }

    private static void write(RawMemory memory, int width, long[] values, int count) {
        for (int row = 0; row < count; row++) {
            memory.putInteger(row, width, values[row]);
        }
    }

    void put(int row, long value) {
        memory.putInteger(row, width, value);
    }

    void read(int offset, int count, long[] out) {
        OutOfLine.run(
                switch (width) {
                    case Byte.BYTES -> () -> readBytes(offset, count, out);
                    case Short.BYTES -> () -> readShorts(offset, count, out);
                    case Integer.BYTES -> () -> readInts(offset, count, out);
                    default -> () -> memory.getLongs(offset, out, count);
                });
    }

    private void readBytes(int offset, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = memory.getByte(offset + index);
        }
    }

    private void readShorts(int offset, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = memory.getShort(offset + index);
        }
    }

    private void readInts(int offset, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = memory.getInt(offset + index);
        }
    }

    void gather(int offset, int[] rows, int count, long[] out) {
        OutOfLine.run(
                switch (width) {
                    case Byte.BYTES -> () -> gatherBytes(offset, rows, count, out);
                    case Short.BYTES -> () -> gatherShorts(offset, rows, count, out);
                    case Integer.BYTES -> () -> gatherInts(offset, rows, count, out);
                    default -> () -> gatherLongs(offset, rows, count, out);
                });
    }

    private void gatherBytes(int offset, int[] rows, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = memory.getByte(offset + rows[index]);
        }
    }

    private void gatherShorts(int offset, int[] rows, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = memory.getShort(offset + rows[index]);
        }
    }

    private void gatherInts(int offset, int[] rows, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = memory.getInt(offset + rows[index]);
        }
    }

    private void gatherLongs(int offset, int[] rows, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = memory.getLong(offset + rows[index]);
        }
    }

    /** For a width of up to 4. */
    void readInts(int offset, int count, int[] out) {
        switch (width) {
            case Byte.BYTES -> {
                for (int index = 0; index < count; index++) {
                    out[index] = memory.getByte(offset + index);
                }
            }
            case Short.BYTES -> {
                for (int index = 0; index < count; index++) {
                    out[index] = memory.getShort(offset + index);
                }
            }
            default -> {
                for (int index = 0; index < count; index++) {
                    out[index] = memory.getInt(offset + index);
                }
            }
        }
    }

    void gatherInts(int offset, int[] rows, int count, int[] out) {
        switch (width) {
            case Byte.BYTES -> {
                for (int index = 0; index < count; index++) {
                    out[index] = memory.getByte(offset + rows[index]);
                }
            }
            case Short.BYTES -> {
                for (int index = 0; index < count; index++) {
                    out[index] = memory.getShort(offset + rows[index]);
                }
            }
            default -> {
                for (int index = 0; index < count; index++) {
                    out[index] = memory.getInt(offset + rows[index]);
                }
            }
        }
    }

    /** Selects from all rows, which start at a word. The bounds fit the width. */
    int selectRange(SimdSelections simd, int offset, long min, long max, int count, int[] out, Scratch scratch) {
        int length = count / (Long.BYTES / width);
        long[] words = scratch.longs(length);
        memory.getLongs(offset / (Long.BYTES / width), words, length);
        return OutOfLine.getAsInt(() -> simd.between(words, width, min, max, count, out));
    }

    /** Selects from all rows. Neither the bounds nor any stored value is negative, and the width is 1 or 2. */
    int selectRangeByWords(int offset, long min, long max, int count, int[] out) {
        int whole = count & -Long.SIZE;
        int kept = OutOfLine.getAsInt(
                width == Byte.BYTES
                        ? () -> selectBytes(offset, min, max, whole, out)
                        : () -> selectShorts(offset, min, max, whole, out));
        for (int row = whole; row < count; row++) {
            out[kept] = row;
            kept += Selections.within(memory.getInteger(offset + row, width), min, max - min);
        }
        return kept;
    }

    private int selectBytes(int offset, long min, long max, int count, int[] out) {
        int kept = 0;
        for (int first = 0; first < count; first += Long.SIZE) {
            kept = Selections.appendSetBits(
                    inRange(
                            (offset + first) / Long.BYTES,
                            Byte.SIZE,
                            0x0101010101010101L,
                            0x0102040810204080L,
                            min,
                            max),
                    first,
                    out,
                    kept);
        }
        return kept;
    }

    private int selectShorts(int offset, long min, long max, int count, int[] out) {
        int kept = 0;
        for (int first = 0; first < count; first += Long.SIZE) {
            kept = Selections.appendSetBits(
                    inRange(
                            (offset + first) / (Long.BYTES / Short.BYTES),
                            Short.SIZE,
                            0x0001000100010001L,
                            0x1000200040008000L,
                            min,
                            max),
                    first,
                    out,
                    kept);
        }
        return kept;
    }

    /** Selects from all rows. The bounds fit the width. */
    int selectRange(int offset, long min, long max, int count, int[] out, boolean isRare) {
        if (width == Integer.BYTES) {
            return OutOfLine.getAsInt(
                    isRare
                            ? () -> selectRareInts(offset, (int) min, (int) max, count, out)
                            : () -> selectInts(offset, min, max, count, out));
        }
        return isRare && width == Long.BYTES
                ? OutOfLine.getAsInt(() -> selectRareLongs(offset, min, max, count, out))
                : keepRange(offset, min, max, out, Selections.run(0, count, out), out);
    }

    private int selectInts(int offset, long min, long max, int count, int[] out) {
        int kept = 0;
        for (int row = 0; row < count; row++) {
            out[kept] = row;
            kept += between(memory.getInt(offset + row), min, max);
        }
        return kept;
    }

    /**
     * Adding the least value of the type makes a signed comparison an unsigned one, which tests both bounds at once.
     */
    private int selectRareInts(int offset, int min, int max, int count, int[] out) {
        int shift = Integer.MIN_VALUE - min;
        int limit = max + shift;
        int kept = 0;
        for (int row = 0; row < count; row++) {
            if (memory.getInt(offset + row) + shift <= limit) {
                out[kept++] = row;
            }
        }
        return kept;
    }

    private int selectRareLongs(int offset, long min, long max, int count, int[] out) {
        long shift = Long.MIN_VALUE - min;
        long limit = max + shift;
        int kept = 0;
        for (int row = 0; row < count; row++) {
            if (memory.getLong(offset + row) + shift <= limit) {
                out[kept++] = row;
            }
        }
        return kept;
    }

    /** Selects from some candidates. The bounds fit the width. */
    int keepRange(int offset, long min, long max, int[] rows, int count, int[] out) {
        return OutOfLine.getAsInt(
                switch (width) {
                    case Byte.BYTES -> () -> keepBytes(offset, min, max, rows, count, out);
                    case Short.BYTES -> () -> keepShorts(offset, min, max, rows, count, out);
                    case Integer.BYTES -> () -> keepInts(offset, min, max, rows, count, out);
                    default -> () -> keepLongs(offset, min, max, rows, count, out);
                });
    }

    private int keepBytes(int offset, long min, long max, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            out[kept] = row;
            kept += between(memory.getByte(offset + row), min, max);
        }
        return kept;
    }

    private int keepShorts(int offset, long min, long max, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            out[kept] = row;
            kept += between(memory.getShort(offset + row), min, max);
        }
        return kept;
    }

    private int keepInts(int offset, long min, long max, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            out[kept] = row;
            kept += between(memory.getInt(offset + row), min, max);
        }
        return kept;
    }

    private int keepLongs(int offset, long min, long max, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            out[kept] = row;
            kept += Selections.within(memory.getLong(offset + row), min, max - min);
        }
        return kept;
    }

    /** 1 if a value of up to 32 bits lies between two such bounds, and otherwise 0. */
    private static int between(long value, long min, long max) {
        return (int) (~((value - min) | (max - value)) >>> 63);
    }

    /**
     * A bit for each of 64 values, tested a word at a time. A lane's top bit is free, so one addition carries into it
     * if the value is at least {@code min}, and another if it is above {@code max}.
     *
     * @param ones the lowest bit of each lane
     * @param collector a multiplier that moves those bits, in order, to the top of the word
     */
    private long inRange(int firstWord, int bits, long ones, long collector, long min, long max) {
        int lanes = Long.SIZE / bits;
        long top = 1L << (bits - 1);
        long toMin = (top - min) * ones;
        long pastMax = (top - 1 - max) * ones;
        long hits = 0;
        for (int word = 0; word < bits; word++) {
            long values = memory.getLong(firstWord + word);
            long inside = (((values + toMin) & ~(values + pastMax)) >>> (bits - 1)) & ones;
            hits = hits >>> lanes | (inside * collector & -1L << (Long.SIZE - lanes));
        }
        return hits;
    }

    /** The values of the candidates, or with null of all rows, in {@code scratch}. */
    long[] load(int offset, int @Nullable [] rows, int count, Scratch scratch) {
        long[] values = scratch.longs(count);
        if (rows == null) {
            read(offset, count, values);
        } else {
            gather(offset, rows, count, values);
        }
        return values;
    }

    /** See {@link Batch#selectMembers}. Most join keys have four bytes, so those are tested in place. */
    int selectMembers(int offset, ModularBitmap members, int @Nullable [] rows, int count, int[] out, Scratch scratch) {
        if (rows != null || width != Integer.BYTES) {
            return members.select(load(offset, rows, count, scratch), rows, count, out);
        }
        return members.rarelyHit()
                ? selectRareMembers(offset, members.words(), count, out)
                : selectCommonMembers(offset, members.words(), count, out);
    }

    private int selectCommonMembers(int offset, long[] words, int count, int[] out) {
        int kept = 0;
        for (int row = 0; row < count; row++) {
            out[kept] = row;
            kept += ModularBitmap.test(memory.getInt(offset + row), words);
        }
        return kept;
    }

    private int selectRareMembers(int offset, long[] words, int count, int[] out) {
        int kept = 0;
        for (int row = 0; row < count; row++) {
            if (ModularBitmap.test(memory.getInt(offset + row), words) != 0) {
                out[kept++] = row;
            }
        }
        return kept;
    }
}
