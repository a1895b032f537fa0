package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import java.util.List;

/** Finds the rows that each arm of a CASE takes. The arm after the last condition's is the ELSE. */
final class CaseArms {
    private final List<Selector> conditions;
    private final boolean overwrites;
    private final Scratch remainingRows = new Scratch();
    private final Scratch takenRows = new Scratch();
    private final Scratch marks = new Scratch();

    /** Is given some rows, which are ascending and at least one. */
    @FunctionalInterface
    interface Taker {
        void take(int arm, int[] rows, int count);
    }

    /**
     * @param overwrites whether arms may see any row. The ELSE then takes all rows, and each arm from the last to the first
     *     takes its own again, so the rows that remain need not be listed
     */
    CaseArms(List<Selector> conditions, boolean overwrites) {
        this.conditions = conditions;
        this.overwrites = overwrites;
    }

    void route(Batch batch, Taker taker) {
        int[] remaining = remainingRows.ints(batch.size());
        int left = Selections.run(0, batch.size(), remaining);
        int[] taken = takenRows.ints(left);
        if (overwrites) {
            offer(conditions.size(), remaining, left, taker);
            for (int arm = conditions.size() - 1; arm >= 0; arm--) {
                offer(arm, taken, conditions.get(arm).select(batch, null, left, taken), taker);
            }
            return;
        }
        for (int arm = 0; arm < conditions.size() && left > 0; arm++) {
            int count = conditions.get(arm).select(batch, arm == 0 ? null : remaining, left, taken);
            if (count > 0) {
                taker.take(arm, taken, count);
                left = Selections.without(remaining, left, taken, count, remaining, marks.ints(batch.size()));
            }
        }
        offer(conditions.size(), remaining, left, taker);
    }

    private static void offer(int arm, int[] rows, int count, Taker taker) {
        if (count > 0) {
            taker.take(arm, rows, count);
        }
    }
}
