package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;

/** A CASE whose results are all constants. It notes each row's arm, and looks the result up, so strings stay codes. */
final class ConstantCase implements Evaluator {
    private final CaseArms arms;
    private final Vector results;
    private final Vector out;
    private final Scratch rowArms = new Scratch();

    /** The last constant is the ELSE. */
    ConstantCase(CaseArms arms, List<Value> constants, DataType type) {
        this.arms = arms;
        results = Vector.of(type);
        constants.forEach(constant -> results.set(results.addRow(), constant.payload()));
        if (results instanceof LongVector longs) {
            longs.tightenBounds();
        }
        out = Vector.of(type);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        int[] armOfRow = rowArms.ints(size);
        arms.route(batch, (arm, rows, count) -> {
            if (count == size) {
                Arrays.fill(armOfRow, 0, size, arm);
            } else {
                OutOfLine.run(() -> assign(arm, rows, count, armOfRow));
            }
        });
        if (results instanceof BytesVector entries) {
            out.asBytes().gatherAsCodes(entries, armOfRow, size);
        } else {
            out.gather(results, armOfRow, size);
        }
        out.tightenNulls();
        return out;
    }

    private static void assign(int arm, int[] rows, int count, int[] armOfRow) {
        for (int index = 0; index < count; index++) {
            armOfRow[rows[index]] = arm;
        }
    }
}
