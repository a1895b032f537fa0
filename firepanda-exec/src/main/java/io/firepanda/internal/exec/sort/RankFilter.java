package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.internal.exec.hash.GroupTable;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.exec.order.SortWords;
import io.firepanda.types.DataType;
import java.util.Arrays;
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
        private final Scratch scratch = new Scratch();
        

        /** For each partition its {@code limit} best words, the worst first. */
        private long[] best = new long[0];

        @Override
        public int select(Batch batch, int @Nullable [] rows, int count, int[] out) {
            if (best.length > MAX_WORDS || 4 * memory.bytes() + partitions.deferredBytes() > memory.budget()) {
                return Selections.run(0, count, out);
            }
            int[] groups = partitions.findOrAdd(
                    partitionColumns.stream().map(batch::column).toArray(Vector[]::new), count);
            makeRoom();
            long[] words = scratch.longs(count);
SortWords.prefixes(order.of(batch)[0], order.directions().get(0), count, words);
            int kept = 0;
            for (int row = 0; row < count; row++) {
                out[kept] = row;
                kept += words[row] <= best[groups[row] * limit] ? 1 : 0;
            }
            int contenders = kept;
            kept = 0;
            for (int index = 0; index < contenders; index++) {
                int row = out[index];
                out[kept] = row;
                kept += admit(groups[row] * limit, words[row]) ? 1 : 0;
            }
            return kept;
        }

        private void makeRoom() {
            int known = best.length;
            if (partitions.size() * limit > known) {
                best = Arrays.copyOf(best, Vector.grownCapacity(known, partitions.size() * limit));
                Arrays.fill(best, known, best.length, Long.MAX_VALUE);
            }
            held.resize(partitions.retainedBytes() + (long) Long.BYTES * best.length);
        }



        private boolean admit(int worst, long word) {
            if (word > best[worst]) {
                return false;
            }
            int place = worst;
            for (; place < worst + limit - 1 && best[place + 1] > word; place++) {
                best[place] = best[place + 1];
            }
            best[place] = word;
            return true;
        }
    }
}
