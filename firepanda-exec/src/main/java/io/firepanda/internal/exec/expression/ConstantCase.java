package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;

/** A CASE whose results are all constants. It finds each row's arm, and looks the result up, so strings stay codes. */
final class ConstantCase implements Evaluator {
    private final List<Selector> conditions;
    private final boolean maySeeAllRows;
    private final Vector results;
    private final Vector out;
    private final Scratch rowArms = new Scratch();
    private final Scratch remainingRows = new Scratch();
    private final Scratch takenRows = new Scratch();
    private final Scratch marks = new Scratch();

    /**
     * @param constants the last is the ELSE
     * @param maySeeAllRows whether a condition may be tested on the rows that an earlier one has taken
     */
    ConstantCase(List<Selector> conditions, List<Value> constants, boolean maySeeAllRows, DataType type) {
        this.conditions = conditions;
        this.maySeeAllRows = maySeeAllRows;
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
        int[] arms = rowArms.ints(size);
        Arrays.fill(arms, 0, size, conditions.size());
        if (maySeeAllRows) {
            overwrite(batch, arms);
        } else {
            takeInTurn(batch, arms);
        }
        if (results instanceof BytesVector entries) {
            out.asBytes().gatherAsCodes(entries, arms, size);
        } else {
            out.gather(results, arms, size);
        }
        out.tightenNulls();
        return out;
    }

    /** From the last arm to the first, so that the rows that remain need not be listed. */
    private void overwrite(Batch batch, int[] arms) {
        int[] taken = takenRows.ints(batch.size());
        for (int arm = conditions.size() - 1; arm >= 0; arm--) {
            assign(arm, taken, conditions.get(arm).select(batch, null, batch.size(), taken), arms);
        }
    }

    private void takeInTurn(Batch batch, int[] arms) {
        int[] taken = takenRows.ints(batch.size());
        int[] remaining = remainingRows.ints(batch.size());
        int left = Selections.run(0, batch.size(), remaining);
        for (int arm = 0; arm < conditions.size() && left > 0; arm++) {
            int count = conditions.get(arm).select(batch, arm == 0 ? null : remaining, left, taken);
            assign(arm, taken, count, arms);
            if (count > 0 && arm + 1 < conditions.size()) {
                left = Selections.without(remaining, left, taken, count, remaining, marks.ints(batch.size()));
            }
        }
    }

    private static void assign(int arm, int[] rows, int count, int[] arms) {
        OutOfLine.run(() -> {
            for (int index = 0; index < count; index++) {
                arms[rows[index]] = arm;
            }
        });
    }
}
