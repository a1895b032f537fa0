package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.vector.Hashes;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.io.Writer;
import java.util.List;

/**
 * Sends rows with equal keys to one partition, by a hash that is the same in every JVM.
 *
 * @param width how many of the columns are sent
 * @param keys the positions of the keys, which may lie after those
 * @param ways for each range of hashes, over how many partitions it is spread. Each task sends all of a range to one of them, so the
 *     choice does not depend on the order of its rows
 */
public record HashOutput(int width, List<Integer> keys, List<Integer> ways) implements TaskOutput {
    @Override
    public int partitions() {
        return ways.stream().mapToInt(Integer::intValue).sum();
    }

    @Override
    public Writer open(List<DataType> types, TaskRun task) {
        int[] targets = new int[ways.size()];
        for (int range = 0, first = 0; range < targets.length; first += ways.get(range++)) {
            targets[range] = first + task.index() % ways.get(range);
        }
        Scratch scratch = new Scratch();
        Partitioner.Router router = (batch, out, offset) -> {
            long[] hashes = scratch.longs(batch.size());
            Keys.hash(keys.stream().map(batch::column).toArray(Vector[]::new), 0, batch.size(), hashes);
            route(hashes, batch.size(), targets, out, offset);
        };
        return new Partitioner(types.subList(0, width), partitions(), router, task);
    }

    /** The hash is mixed again, or the tables and spill files of the receiver would see only a part of its range. */
    private static void route(long[] hashes, int count, int[] targets, int[] out, int offset) {
        for (int row = 0; row < count; row++) {
            out[offset + row] =
                    targets[(int) ((Hashes.mix(hashes[row]) >>> Integer.SIZE) * targets.length >>> Integer.SIZE)];
        }
    }
}
