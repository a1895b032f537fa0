package io.firepanda.internal.benchmarks;

import io.firepanda.LazyFrame;
import java.util.Arrays;

/** Medians of repeated runs. */
final class Timing {
    private Timing() {}

    /** The median time of some work, in milliseconds, after the warm-up rounds. */
    static double median(RaceOptions options, Runnable work) {
        double[] millis = new double[options.runs];
        for (int round = -options.warmUps; round < options.runs; round++) {
            long start = System.nanoTime();
            work.run();
            millis[Math.max(0, round)] = (System.nanoTime() - start) / 1e6;
        }
        return median(millis);
    }

    static double median(double[] times) {
        return Arrays.stream(times).sorted().toArray()[times.length / 2];
    }

    static double median(RaceOptions options, LazyFrame query) {
        return median(options, () -> query.collect().close());
    }
}
