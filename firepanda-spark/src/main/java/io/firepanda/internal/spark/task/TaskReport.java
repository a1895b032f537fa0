package io.firepanda.internal.spark.task;

import java.io.Serializable;
import java.util.List;

/**
 * What a task tells the driver.
 *
 * @param bytes those of the blocks that it wrote
 * @param result what its {@link TaskOutput} has to say
 */
public record TaskReport(
        int task,
        long rows,
        int blocks,
        long bytes,
        long nanos,
        long peakBytes,
        long spilledBytes,
        List<String> warnings,
        Serializable result)
        implements Serializable {}
