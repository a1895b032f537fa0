package io.firepanda.internal.exec.function.statistic;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.Borrowing;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.List;

/** {@code min(x, n)}, {@code arg_min(x, key, n)} and their opposites: the values of the first n rows by key, as a list. */
public final class TopValues {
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

            @Override
            public void update(Vector[] arguments, int[] groups, int count) {
                pairs.reset(arguments[0].size());
                Borrowing.all(arguments[0], pairs.field(0));
                Borrowing.all(arguments[key], pairs.field(1));
                super.update(new Vector[] {pairs}, groups, count);
            }
        };
    }
}
