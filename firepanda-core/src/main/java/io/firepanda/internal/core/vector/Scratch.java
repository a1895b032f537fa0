package io.firepanda.internal.core.vector;

import java.util.Arrays;

/** Arrays that grow on demand, so that a small query allocates little. Growing does not keep the content. */
public final class Scratch {
    private int[] ints = new int[0];
    private long[] longs = new long[0];
    private boolean[] flags = new boolean[0];

    public int[] ints(int length) {
        if (ints.length < length) {
            ints = new int[Vector.grownCapacity(ints.length, length)];
        }
        return ints;
    }

    public long[] longs(int length) {
        if (longs.length < length) {
            longs = new long[Vector.grownCapacity(longs.length, length)];
        }
        return longs;
    }

    /** Numbers, of which the first {@code length} are zero. */
    public long[] clearedLongs(int length) {
        Arrays.fill(longs(length), 0, length, 0);
        return longs;
    }

    /** Flags, of which the first {@code length} are false. */
    public boolean[] clearedFlags(int length) {
        if (flags.length < length) {
            flags = new boolean[Vector.grownCapacity(flags.length, length)];
        } else {
            Arrays.fill(flags, 0, length, false);
        }
        return flags;
    }
}
