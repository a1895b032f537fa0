package io.firepanda.internal.benchmarks;

import io.firepanda.internal.core.TaskScheduler;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Samples a thread that runs queries on one worker, to find how much of its time lies outside the steps that more
 * workers would share.
 */
final class SerialShare implements AutoCloseable {
    private static final int CORES = 32;
    private static final long MICROS_PER_SAMPLE = 500;

    private final Thread worker = Thread.currentThread();
    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    private final AtomicLong samples = new AtomicLong();
    private final AtomicLong serial = new AtomicLong();

    /** Starts to sample the calling thread. */
    SerialShare() {
        sampler.scheduleWithFixedDelay(this::sample, 0, MICROS_PER_SAMPLE, TimeUnit.MICROSECONDS);
    }

    private void sample() {
        boolean isShared = Stream.of(worker.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals(TaskScheduler.class.getName())
                        && frame.getMethodName().equals("share"));
        samples.incrementAndGet();
        serial.addAndGet(isShared ? 0 : 1);
    }

    /** The speed-up is Amdahl's, and so a ceiling: it takes each shared step to have work for every core. */
    String report() {
        double share = serial.get() / (double) samples.get();
        return String.format(
                Locale.ROOT,
                "Serial share: %.1f%%, which allows at most %.1f times the speed on %d cores",
                100 * share,
                1 / (share + (1 - share) / CORES),
                CORES);
    }

    @Override
    public void close() {
        sampler.shutdownNow();
    }
}
