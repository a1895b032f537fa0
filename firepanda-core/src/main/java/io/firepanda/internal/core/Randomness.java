package io.firepanda.internal.core;

import java.time.Instant;
import java.util.SplittableRandom;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where an instance's random numbers come from. After {@code setseed} they repeat, for queries that run on one
 * thread.
 */
public final class Randomness {
    private final @Nullable Repeatable repeatable;
    private SplittableRandom source;

    /** What stands in for the system's entropy and clock. A UUID takes a word from each generator. */
    private record Repeatable(SplittableRandom first, SplittableRandom second, Instant time) {}

    public Randomness() {
        this.source = new SplittableRandom();
        this.repeatable = null;
    }

    /** For one task of a distributed query, which must draw the same numbers and UUIDs each time that it is run. */
    public Randomness(long seed, UUID identifierSeed, long task, Instant time) {
        long offset = new SplittableRandom(task).nextLong();
        this.source = new SplittableRandom(seed ^ offset);
        this.repeatable = new Repeatable(
                new SplittableRandom(identifierSeed.getMostSignificantBits() ^ offset),
                new SplittableRandom(identifierSeed.getLeastSignificantBits() ^ offset),
                time);
    }

    /** The seed of one kernel's UUIDs. They do not repeat after {@code setseed}. */
    public synchronized UUID identifierSeed() {
        return repeatable == null
                ? UUID.randomUUID()
                : new UUID(repeatable.first.nextLong(), repeatable.second.nextLong());
    }

    /** The time that a UUID made now carries, in milliseconds. */
    public long identifierTime() {
        return repeatable == null ? System.currentTimeMillis() : repeatable.time.toEpochMilli();
    }

    public synchronized void seed(double seed) {
        source = new SplittableRandom(Double.doubleToLongBits(seed));
    }

    /** A generator for one kernel. */
    public synchronized SplittableRandom split() {
        return source.split();
    }
}
