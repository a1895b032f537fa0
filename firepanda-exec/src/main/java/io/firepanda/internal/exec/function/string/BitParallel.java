package io.firepanda.internal.exec.function.string;

/**
 * Compares two strings with one bit for each letter of the first, which has 1 to {@link #MAX_LENGTH} bytes, so that a letter of
 * the second meets them all in one step. It serves one thread.
 */
final class BitParallel {
    static final int MAX_LENGTH = Long.SIZE;

    /** For each byte, where the first string has it. All zero between calls. */
    private final long[] places = new long[1 << Byte.SIZE];

    /** How many letters have an equal one nearby in the other string, and how many of those stand in another order there. */
    record JaroMatches(int count, int misplaced) {}

    static boolean fits(byte[] text) {
        return text.length > 0 && text.length <= MAX_LENGTH;
    }

    /**
     * Myers' algorithm. A column of the table of distances is held as its steps from each cell to the next, which are 1, -1
     * or 0, and only the last cell as a number.
     */
    int levenshtein(byte[] from, byte[] to) {
        mark(from);
        int last = from.length - 1;
        int distance = from.length;
        long rises = -1;
        long falls = 0;
        for (byte letter : to) {
            long equal = places[letter & 0xFF];
            long keepsDiagonal = ((equal & rises) + rises ^ rises) | equal | falls;
            long risesAcross = falls | ~(keepsDiagonal | rises);
            long fallsAcross = rises & keepsDiagonal;
            distance += (int) ((risesAcross >>> last & 1) - (fallsAcross >>> last & 1));
            risesAcross = risesAcross << 1 | 1;
            rises = fallsAcross << 1 | ~(keepsDiagonal | risesAcross);
            falls = risesAcross & keepsDiagonal;
        }
        clear(from);
        return distance;
    }

    /** The second string must fit too. Letters match up to {@code reach} places apart. */
    JaroMatches matches(byte[] left, byte[] right, int reach) {
        mark(left);
        long window = (2L << reach) - 1;
        long taken = 0;
        long matched = 0;
        for (int index = 0; index < right.length; index++) {
            long candidates = places[right[index] & 0xFF] & window & ~taken;
            taken |= candidates & -candidates;
            matched |= (candidates | -candidates) >>> Long.SIZE - 1 << index;
            window = window << 1 | (index < reach ? 1 : 0);
        }
        clear(left);
        int count = Long.bitCount(taken);
        int misplaced = 0;
        for (; taken != 0; taken &= taken - 1, matched &= matched - 1) {
            misplaced += left[Long.numberOfTrailingZeros(taken)] == right[Long.numberOfTrailingZeros(matched)] ? 0 : 1;
        }
        return new JaroMatches(count, misplaced);
    }

    private void mark(byte[] text) {
        for (int index = 0; index < text.length; index++) {
            places[text[index] & 0xFF] |= 1L << index;
        }
    }

    private void clear(byte[] text) {
        for (byte letter : text) {
            places[letter & 0xFF] = 0;
        }
    }
}
