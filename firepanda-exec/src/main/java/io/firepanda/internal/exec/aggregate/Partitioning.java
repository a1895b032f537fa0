package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.spill.PartitionedRows;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The groups of each worker's table, listed by partition, so that equal keys meet in one. */
final class Partitioning {
    private final List<Groups> partials;
    private final int count;
    private final int[][] orders;
    private final int[][] ends;

    private Partitioning(
            List<Groups> partials, int count, Function<GroupTable, int[]> partitionOf, Execution execution) {
        this.partials = partials;
        this.count = count;
        this.orders = new int[partials.size()][];
        this.ends = new int[partials.size()][];
        execution
                .scheduler()
                .forEachTask(
                        partials.size(),
                        Long.MAX_VALUE,
                        index -> list(
                                index, partitionOf.apply(partials.get(index).table())));
    }

    /** In whichever way suits the keys. {@code count} is a power of two above 1. */
    static Partitioning any(List<Groups> partials, int count, Execution execution) {
        boolean dense = partials.stream().allMatch(Partitioning::hasDenseIntegerKey);
        return new Partitioning(
                partials, count, dense ? byRange(partials, count) : table -> byHash(table, count, 0), execution);
    }

    /** As {@link PartitionedRows} cuts rows at a level. */
    static Partitioning byHash(List<Groups> partials, int level, Execution execution) {
        return new Partitioning(
                partials,
                PartitionedRows.PARTITIONS,
                table -> byHash(table, PartitionedRows.PARTITIONS, level),
                execution);
    }

    int count() {
        return count;
    }

    /** The groups that the workers have in a partition, of which some may be the same. */
    long size(int partition) {
        return Stream.of(ends)
                .mapToLong(bounds -> bounds[partition] - start(bounds, partition))
                .sum();
    }

    void mergeInto(Groups merged, int partition) {
        for (int index = 0; index < partials.size(); index++) {
            merged.merge(partials.get(index), orders[index], start(ends[index], partition), ends[index][partition]);
        }
    }

    private static int start(int[] ends, int partition) {
        return partition == 0 ? 0 : ends[partition - 1];
    }

    private static boolean hasDenseIntegerKey(Groups groups) {
        Vector[] keys = groups.table().keys();
        return groups.table().isDense() && keys.length == 1 && keys[0] instanceof LongVector;
    }

    /** Dense keys are spread evenly, and cutting their range keeps each partition dense and clustered keys in order. */
    private static Function<GroupTable, int[]> byRange(List<Groups> partials, int count) {
        List<LongVector> keys = partials.stream()
                .map(groups -> groups.table().keys()[0].asLongs())
                .toList();
        keys.forEach(LongVector::tightenBounds);
        long min = keys.stream().mapToLong(LongVector::min).min().orElseThrow();
        long max = keys.stream().mapToLong(LongVector::max).max().orElseThrow();
        int shift =
                Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - Integer.numberOfTrailingZeros(count));
        return table -> {
            LongVector key = table.keys()[0].asLongs();
            int[] partitions = new int[table.size()];
            for (int group = 0; group < partitions.length; group++) {
                partitions[group] = key.isNull(group) ? 0 : (int) ((key.values()[group] - min) >>> shift);
            }
            return partitions;
        };
    }

    private static int[] byHash(GroupTable table, int count, int level) {
        int[] partitions = new int[table.size()];
        long[] hashes = new long[Batch.CAPACITY];
        int shift = Long.SIZE - Integer.numberOfTrailingZeros(count);
        for (int first = 0; first < partitions.length; first += Batch.CAPACITY) {
            int rows = Math.min(Batch.CAPACITY, partitions.length - first);
            table.hash(first, rows, hashes);
            for (int row = 0; row < rows; row++) {
                partitions[first + row] = (int) (PartitionedRows.atLevel(hashes[row], level) >>> shift);
            }
        }
        return partitions;
    }

    private void list(int index, int[] partitions) {
        orders[index] = new int[partitions.length];
        ends[index] = Selections.listByBucket(partitions, partitions.length, count, orders[index]);
    }
}
