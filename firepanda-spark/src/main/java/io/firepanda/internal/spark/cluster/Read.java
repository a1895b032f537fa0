package io.firepanda.internal.spark.cluster;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;

/** Some partitions of blocks that a task takes as one input. */
public record Read(RDD<byte[]> blocks, List<Integer> partitions) {
    public static Read all(RDD<byte[]> blocks) {
        return new Read(
                blocks, IntStream.range(0, blocks.getNumPartitions()).boxed().toList());
    }
}
