package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.internal.exec.order.BestWords;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Drops rows that cannot be among the first few of their partition, before a window sorts them. Each worker keeps the
 * best words of the first sort key that it has seen in each partition, and a row that is behind them all has at least
 * that many before it.
 *
 * @param order the column of the first sort key, which is not nested, and its direction
 */
public record RankFilter(
        List<DataType> types, List<Integer> partitionColumns, SortKeys order, int limit, Reservation memory)
        implements Supplier<Selector> {
    /** The words of a partition are kept in order by insertion. */
    public static final int MAX_LIMIT = 256;

    /** With more words than this the filter costs about as much as the sort that it spares. */
    private static final int MAX_WORDS = 1 << 22;

    @Override
    public Selector get() {
        return new Thresholds();
    }

    private final class Thresholds implements Selector {
        private final GroupTable partitions = new GroupTable(Lists.map(partitionColumns, types::get));
        private final Reservation.Part held = memory.newPart();
        private final BestWords best = new BestWords(limit);

        @Override
        public int select(Batch batch, int @Nullable [] rows, int count, int[] out) {
            if (best.retainedBytes() > (long) Long.BYTES * MAX_WORDS
                    || 4 * memory.bytes() + partitions.deferredBytes() > memory.budget()) {
                return Selections.run(0, count, out);
            }
            int[] groups = partitions.findOrAdd(
                    partitionColumns.stream().map(batch::column).toArray(Vector[]::new), count);
            best.ensureGroups(partitions.size());
            held.resize(partitions.retainedBytes() + best.retainedBytes());
            return best.selectContenders(order.of(batch)[0], order.directions().get(0), groups, count, out);
        }
    }
}
