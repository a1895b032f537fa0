package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.types.DataType;
import java.io.Writer;
import java.util.List;

/**
 * Sends rows to partitions that follow one another in a sort order. Rows that tie go to the same one.
 *
 * @param keys the positions of the sort keys
 * @param bounds blocks of keys in sorted order: the greatest of each partition but the last
 */
public record RangeOutput(int partitions, List<Integer> keys, List<Direction> directions, Shipped<byte[][]> bounds)
        implements TaskOutput {
    @Override
    public Writer open(List<DataType> types, TaskRun task) {
        SortKeys order = new SortKeys(keys, directions);
        Vector[] limits = Blocks.decode(List.of(bounds.get()), Lists.map(keys, types::get));
        Partitioner.Router router = (batch, out, offset) -> {
            Vector[] values = order.of(batch);
            for (int row = 0; row < batch.size(); row++) {
                int current = row;
                out[offset + row] = Selections.firstWhere(
                        0, limits[0].size(), bound -> order.compare(values, current, limits, bound) <= 0);
            }
        };
        return new Partitioner(types, partitions, router, task);
    }
}
