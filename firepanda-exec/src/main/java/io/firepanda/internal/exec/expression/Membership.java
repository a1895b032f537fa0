package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.hash.GroupTable;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import java.util.List;

/** IN. Over constants it is a hash lookup, whatever their number. */
final class Membership implements ScalarKernel {
    private final GroupTable items;
    private final boolean hasNullItem;

    Membership(DataType type, List<Value> constants) {
        Vector values = Vector.of(type);
        constants.stream().filter(item -> !item.isNull()).forEach(item -> values.set(values.addRow(), item.payload()));
        hasNullItem = values.size() < constants.size();
        items = new GroupTable(List.of(type));
        items.findOrAdd(new Vector[] {values}, values.size());
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        int[] found = items.find(arguments, count);
        long[] result = out.asLongs().values();
        for (int row = 0; row < count; row++) {
            result[row] = ~found[row] >>> 31;
        }
        for (int row = 0; hasNullItem && row < count; row++) {
            if (found[row] < 0) {
                out.setNull(row);
            }
        }
        out.asLongs().setBounds(0, 1);
    }

    @Override
    public boolean toleratesNulls() {
        return true;
    }

    /** IN over items that vary by row. The input is the first argument. */
    static void amongColumns(Vector[] arguments, Vector out, int count) {
        Vector input = arguments[0];
        for (int row = 0; row < count; row++) {
            boolean found = false;
            boolean unknown = input.isNull(row);
            for (int item = 1; item < arguments.length && !found; item++) {
                unknown |= arguments[item].isNull(row);
                found = !input.isNull(row) && input.compare(row, arguments[item], row) == 0;
            }
            out.asLongs().values()[row] = found ? 1 : 0;
            if (unknown && !found) {
                out.setNull(row);
            }
        }
    }
}
