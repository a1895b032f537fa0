package io.firepanda.internal.exec.function.statistic;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.order.BestWords;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.List;

/** {@code min(x, n)}, {@code arg_min(x, key, n)} and their opposites: the values of the first n rows by key, as a list. */
public final class TopValues {
    /** Up to this many words for each of this many groups are kept, to drop the rows that cannot be among the first. */
    private static final int MAX_PRUNING_LIMIT = 64;

    private static final int MAX_PRUNING_GROUPS = 1 << 14;

    private TopValues() {}

    /** The key is the last argument before n, and the value the first. */
    public static Accumulator of(KernelCall call, boolean greatest) {
        int key = call.types().size() - 2;
        long limit = requireNonNull(call.constant(key + 1)).asLong();
        DataType pair = DataType.struct(List.of(new Field("value", call.type(0)), new Field("key", call.type(key))));
        return new ValueCollector(pair, (rows, out, row) -> {
            int[] order = BoundedHeap.first(rows.asStruct().field(1), greatest, (int) Math.min(limit, rows.size()));
            Vector elements = out.asList().elements();
            out.asList().setView(row, elements.size(), order.length);
            for (int member : order) {
                elements.copy(elements.addRow(), rows.asStruct().field(0), member);
            }
        }) {
            private final StructVector pairs = new StructVector(pair);
            private final Scratch contenders = new Scratch();
            private final BestWords best = new BestWords((int) Math.min(limit, MAX_PRUNING_LIMIT));
            private boolean prunes =
                    limit <= MAX_PRUNING_LIMIT && !call.type(key).isNested();

            @Override
            public void ensureGroups(int groupCount) {
                super.ensureGroups(groupCount);
                prunes &= groupCount <= MAX_PRUNING_GROUPS;
                best.ensureGroups(prunes ? groupCount : 0);
            }

            @Override
            public void update(Vector[] arguments, int[] groups, int count) {
                int[] rows = contenders.ints(count);
                int kept = prunes
                        ? best.selectContenders(arguments[key], new Direction(greatest, false), groups, count, rows)
                        : Selections.run(0, count, rows);
                pairs.reset(kept);
                pairs.field(0).gather(arguments[0], rows, kept);
                pairs.field(1).gather(arguments[key], rows, kept);
                for (int index = 0; index < kept; index++) {
                    rows[index] = groups[rows[index]];
                }
                super.update(new Vector[] {pairs}, rows, kept);
            }

            @Override
            public boolean keepsRows() {
                return !prunes;
            }

            @Override
            public long retainedBytes() {
                return super.retainedBytes() + best.retainedBytes();
            }
        };
    }
}
