package io.firepanda.internal.core.vector;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/**
 * The engine's hash functions. They may change between versions, but must be the same in every JVM, since exported sketches
 * are built from them.
 */
public final class Hashes {
    public static final long NULL = 0x2545F4914F6CDD1DL;

    /** Odd, so that multiplying by it is one to one. */
    public static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private static final Hasher64 BYTES = Hashing.komihash5_0();

    private Hashes() {}

    /** A bijection in which every bit of the input reaches every bit of the result. */
    public static long mix(long value) {
        long hash = spread(value);
        hash = (hash ^ (hash >>> 29)) * 0xBF58476D1CE4E5B9L;
        return hash ^ (hash >>> 32);
    }

    /** A third of the work of {@link #mix}: every bit of the input reaches the top bits of the result, and only those. */
    public static long spread(long value) {
        return (value ^ (value >>> 32)) * GOLDEN_RATIO;
    }

    public static long combine(long hash, long value) {
        return mix(hash * GOLDEN_RATIO + value + 1);
    }

    /**
     * Adds a value to a hash, which is only fit for use after {@link #mix}. A product alone would keep few bits of keys that
     * differ only in their top ones, as doubles of whole numbers do.
     */
    public static long add(long hash, long value) {
        return spread(hash) + value + 1;
    }

    public static long bytes(byte[] data, int start, int length) {
        return length <= ShortBytes.MAX_LENGTH
                ? words(ShortBytes.firstWord(data, start, length), ShortBytes.secondWord(data, start, length))
                : BYTES.hashBytesToLong(data, start, length);
    }

    /** As {@link #bytes}, but not well mixed: for {@link #add}. */
    public static long digest(byte[] data, int start, int length) {
        return length <= ShortBytes.MAX_LENGTH
                ? fold(ShortBytes.firstWord(data, start, length), ShortBytes.secondWord(data, start, length))
                : BYTES.hashBytesToLong(data, start, length);
    }

    static long words(long first, long second) {
        return mix(fold(first, second));
    }

    private static long fold(long first, long second) {
        return first + Long.rotateLeft(second * GOLDEN_RATIO, 29);
    }
}
