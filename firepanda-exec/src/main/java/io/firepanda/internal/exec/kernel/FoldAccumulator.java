package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;

/**
 * An aggregate such as {@code max} or {@code bit_or}, whose state is its result so far, or NULL before the first row.
 * Importing a state is adding it as one more row.
 */
public abstract class FoldAccumulator implements Accumulator {
    private final DataType type;

    /** {@code type} is that of both the argument and the result. */
    protected FoldAccumulator(DataType type) {
        this.type = type;
    }

    @Override
    public final DataType stateType() {
        return type;
    }

    @Override
    public final void exportStates(int firstGroup, int count, Vector out) {
        finish(firstGroup, count, out);
    }

    @Override
    public final void importStates(Vector states, int[] groups, int count) {
        int[] rows = new int[count];
        int kept = Selections.dropNulls(states, rows, Selections.run(0, count, rows));
        Vector values = Vector.of(type);
        values.gather(states, rows, kept);
        int[] targets = new int[kept];
        for (int index = 0; index < kept; index++) {
            targets[index] = groups[rows[index]];
        }
        update(new Vector[] {values}, targets, kept);
    }
}
