package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.BitSet;
import java.util.List;

/** The value of the row with the least or greatest key. The earliest row wins a tie. */
final class ArgExtreme implements Accumulator {
    private final GroupSlots values;
    private final GroupSlots keys;
    private final BitSet seen = new BitSet();
    private final int sign;

    /** Whether a row with a NULL key counts, behind all others. */
    private final boolean takesNullKeys;

    ArgExtreme(KernelCall call, int sign, boolean takesNullKeys) {
        this.values = new GroupSlots(call.type(0));
        this.keys = new GroupSlots(call.type(1));
        this.sign = sign;
        this.takesNullKeys = takesNullKeys;
    }

    @Override
    public void ensureGroups(int groupCount) {
        values.ensureGroups(groupCount);
        keys.ensureGroups(groupCount);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        // Most rows lose, which one comparison of numbers shows.
        Vector key = arguments[1];
        Vector held = keys.values();
        if (key instanceof LongVector longs && !key.mayHaveNulls()) {
            long[] offered = longs.values();
            long[] best = held.asLongs().values();
            long flip = sign >> 1;
            for (int row = 0; row < count; row++) {
                if ((offered[row] ^ flip) > (best[groups[row]] ^ flip) || held.isNull(groups[row])) {
                    offer(groups[row], arguments[0], key, row);
                }
            }
        } else if (key instanceof DoubleVector doubles && !key.mayHaveNulls()) {
            double[] offered = doubles.values();
            double[] best = held.asDoubles().values();
            for (int row = 0; row < count; row++) {
                if (!(sign * offered[row] <= sign * best[groups[row]]) || held.isNull(groups[row])) {
                    offer(groups[row], arguments[0], key, row);
                }
            }
        } else {
            for (int row = 0; row < count; row++) {
                offer(groups[row], arguments[0], key, row);
            }
        }
        values.compact();
        keys.compact();
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        ArgExtreme other = (ArgExtreme) source;
        for (int index = 0; index < count; index++) {
            if (other.seen.get(sourceGroups[index])) {
                offer(groups[index], other.values.values(), other.keys.values(), sourceGroups[index]);
            }
        }
    }

    private void offer(int group, Vector value, Vector key, int row) {
        boolean wins = key.isNull(row)
                ? takesNullKeys && !seen.get(group)
                : keys.values().isNull(group) || sign * key.compare(row, keys.values(), group) > 0;
        if (wins) {
            seen.set(group);
            values.values().copy(group, value, row);
            keys.values().copy(group, key, row);
        }
    }

    @Override
    public DataType stateType() {
        // The struct is NULL for a group in which no row has won.
        return DataType.struct(List.of(
                new Field("value", values.values().type()),
                new Field("key", keys.values().type())));
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        values.copyTo(firstGroup, count, out.asStruct().field(0));
        keys.copyTo(firstGroup, count, out.asStruct().field(1));
        GroupSlots.markEmpty(seen, firstGroup, count, out);
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        for (int row = 0; row < count; row++) {
            if (!states.isNull(row)) {
                offer(groups[row], states.asStruct().field(0), states.asStruct().field(1), row);
            }
        }
        values.compact();
        keys.compact();
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        values.copyTo(firstGroup, count, out);
    }

    @Override
    public long retainedBytes() {
        return values.values().retainedBytes() + keys.values().retainedBytes();
    }
}
