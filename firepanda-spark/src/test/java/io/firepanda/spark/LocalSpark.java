package io.firepanda.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.DataFrame;
import io.firepanda.FrameComparison;
import io.firepanda.LazyFrame;
import org.apache.spark.sql.SparkSession;

/** The one local session of a test JVM. A task may fail once, so that retries can be tested. */
final class LocalSpark {
    static final SparkSession SESSION = Loopback.builder("local[2,2]").getOrCreate();
    static final SparkRunner RUNNER = SparkRunner.on(SESSION);

    /** Three tasks for everything, however small. */
    static final SparkRunner DIVIDED = RUNNER.partitions(3);

    static final SparkRunner SHUFFLING = DIVIDED.broadcastLimit(0);

    private LocalSpark() {}

    /** Asserts that a runner gives the rows of one JVM, in any order. */
    static void assertSameRows(SparkRunner runner, LazyFrame frame) {
        assertSame(FrameComparison.exact().ignoringRowOrder(), runner, frame);
    }

    static void assertSameOrder(SparkRunner runner, LazyFrame frame) {
        assertSame(FrameComparison.exact(), runner, frame);
    }

    private static void assertSame(FrameComparison comparison, SparkRunner runner, LazyFrame frame) {
        try (DataFrame expected = frame.collect();
                DataFrame actual = runner.collect(frame)) {
            assertThat(comparison.withTolerance(1e-9).firstDifference(expected, actual))
                    .as(() -> runner.explain(frame))
                    .isEmpty();
        }
    }
}
