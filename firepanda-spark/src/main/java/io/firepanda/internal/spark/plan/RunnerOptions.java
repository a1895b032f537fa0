package io.firepanda.internal.spark.plan;

/**
 * What a user has chosen of a distributed run.
 *
 * @param partitions the tasks of every scan and exchange; 0 to go by the data and the cluster
 * @param broadcastLimit negative to go by the executors' memory
 * @param taskMemory 0 for a share of the executor's
 */
public record RunnerOptions(int partitions, long broadcastLimit, long taskMemory) {
    public static final RunnerOptions DEFAULTS = new RunnerOptions(0, -1, 0);
}
