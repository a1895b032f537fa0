package io.firepanda.internal.core;

import java.util.SplittableRandom;

/**
 * Where an instance's random numbers come from. After {@code setseed} they repeat, for queries that run on one
 * thread.
 */
public final class Randomness {
    private SplittableRandom source = new SplittableRandom();

    public synchronized void seed(double seed) {
        source = new SplittableRandom(Double.doubleToLongBits(seed));
    }

    /** A generator for one kernel. */
    public synchronized SplittableRandom split() {
        return source.split();
    }
}
