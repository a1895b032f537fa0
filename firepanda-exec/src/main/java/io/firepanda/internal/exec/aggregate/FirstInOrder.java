package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.statistic.GroupSlots;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.SortWords;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** {@code first}, {@code last} or {@code any_value} with an ORDER BY. It keeps one row for each group, and sorts nothing. */
final class FirstInOrder implements Accumulator {
    static final Set<String> FUNCTIONS = Set.of("first", "last", "any_value");

    private final List<Direction> order;
    private final boolean keepsLast;

    /** The value and then the keys of each group's best row. */
    private final List<GroupSlots> best;

    private final BitSet seen = new BitSet();
    private final Scratch scratch = new Scratch();
    /** For each group, the best prefix of the first key among the rows that it was given. */
    private long[] leastWords = new long[0];

    FirstInOrder(List<DataType> types, List<Direction> order, boolean keepsLast) {
        this.order = order;
        this.keepsLast = keepsLast;
        this.best = Lists.map(types, GroupSlots::new);
    }

    private Vector[] columns() {
        return best.stream().map(GroupSlots::values).toArray(Vector[]::new);
    }

    @Override
    public void ensureGroups(int groupCount) {
        best.forEach(slots -> slots.ensureGroups(groupCount));
        int known = leastWords.length;
        leastWords = Vector.grown(leastWords, groupCount);
        Arrays.fill(leastWords, known, leastWords.length, Long.MAX_VALUE);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        Vector[] held = columns();
        int[] rows = scratch.ints(count);
        int contenders = arguments[1].type().isNested()
                ? Selections.run(0, count, rows)
                : OutOfLine.getAsInt(() -> selectContenders(arguments[1], groups, count, rows));
        for (int index = 0; index < contenders; index++) {
            offer(held, groups[rows[index]], arguments, rows[index]);
        }
        best.forEach(GroupSlots::compact);
    }

    /** The rows whose first key is not plainly behind another's of their group, in this batch or an earlier one. */
    private int selectContenders(Vector key, int[] groups, int count, int[] out) {
        long[] words = scratch.longs(count);
        SortWords.prefixes(key, order.get(0), count, words);
        long flip = keepsLast ? -1 : 0;
        long[] least = leastWords;
        for (int row = 0; row < count; row++) {
            least[groups[row]] = Math.min(least[groups[row]], words[row] ^ flip);
        }
        int kept = 0;
        for (int row = 0; row < count; row++) {
            out[kept] = row;
            kept += (words[row] ^ flip) == least[groups[row]] ? 1 : 0;
        }
        return kept;
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        FirstInOrder other = (FirstInOrder) source;
        Vector[] held = columns();
        Vector[] offered = other.columns();
        for (int index = 0; index < count; index++) {
            if (other.seen.get(sourceGroups[index])) {
                offer(held, groups[index], offered, sourceGroups[index]);
            }
        }
    }

    private void offer(Vector[] held, int group, Vector[] offered, int row) {
        if (seen.get(group)) {
            int sign = 0;
            for (int key = 1; key < held.length && sign == 0; key++) {
                sign = order.get(key - 1).compare(offered[key], row, held[key], group);
            }
            if (sign < 0 == keepsLast) {
                return;
            }
        }
        seen.set(group);
        for (int column = 0; column < held.length; column++) {
            held[column].copy(group, offered[column], row);
        }
    }

    @Override
    public DataType stateType() {
        return DeferredAccumulator.rowType(
                Lists.map(best, slots -> slots.values().type()));
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        for (int column = 0; column < best.size(); column++) {
            best.get(column).copyTo(firstGroup, count, out.asStruct().field(column));
        }
        GroupSlots.markEmpty(seen, firstGroup, count, out);
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        Vector[] held = columns();
        Vector[] offered = states.asStruct().fields();
        for (int row = 0; row < count; row++) {
            if (!states.isNull(row)) {
                offer(held, groups[row], offered, row);
            }
        }
        best.forEach(GroupSlots::compact);
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        best.get(0).copyTo(firstGroup, count, out);
    }

    @Override
    public long retainedBytes() {
        return best.stream().mapToLong(slots -> slots.values().retainedBytes()).sum()
                + (long) Long.BYTES * leastWords.length;
    }
}
