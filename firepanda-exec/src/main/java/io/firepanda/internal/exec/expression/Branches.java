package io.firepanda.internal.exec.expression;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;

/** The lazy forms: each evaluates a branch on the rows that reach it, and scatters the values into one result. */
final class Branches {
    private final SelectedBatch view;
    private final Vector out;
    private final Scratch remainingRows = new Scratch();
    private final Scratch takenRows = new Scratch();
    private final Scratch marks = new Scratch();
    private long min;
    private long max;

    Branches(Layout layout, DataType type) {
        view = new SelectedBatch(layout.types());
        out = Vector.of(type);
    }

    /** The last result is the ELSE. */
    Evaluator caseWhen(List<Selector> conditions, List<Evaluator> results) {
        return batch -> {
            int left = batch.size();
            int[] remaining = begin(left);
            int[] taken = takenRows.ints(left);
            for (int arm = 0; arm < conditions.size() && left > 0; arm++) {
                int count = conditions.get(arm).select(batch, arm == 0 ? null : remaining, left, taken);
                if (count > 0) {
                    scatter(results.get(arm).evaluate(view.select(batch, taken, count)), taken, count);
                    left = Selections.without(remaining, left, taken, count, remaining, marks.ints(batch.size()));
                }
            }
            if (left > 0) {
                scatter(results.get(conditions.size()).evaluate(view.select(batch, remaining, left)), remaining, left);
            }
            return finish();
        };
    }

    Evaluator coalesce(Evaluator[] operands) {
        return batch -> {
            Vector values = operands[0].evaluate(batch);
            if (!values.mayHaveNulls()) {
                return values;
            }
            int left = batch.size();
            int[] remaining = begin(left);
            for (int next = 1; ; next++) {
                scatter(values, remaining, left);
                int stillNull = 0;
                for (int index = 0; index < left; index++) {
                    remaining[stillNull] = remaining[index];
                    stillNull += values.isNull(index) ? 1 : 0;
                }
                left = stillNull;
                if (left == 0 || next == operands.length) {
                    return finish();
                }
                values = operands[next].evaluate(view.select(batch, remaining, left));
            }
        };
    }

    /** AND, whose decisive value is false, or OR. A term sees only the rows that no earlier term has decided. */
    Evaluator connective(Evaluator[] terms, boolean decisive) {
        long decided = decisive ? 1 : 0;
        return batch -> {
            int left = batch.size();
            int[] remaining = begin(left);
            long[] result = out.asLongs().values();
            Arrays.fill(result, 0, left, decided ^ 1);
            for (int term = 0; term < terms.length && left > 0; term++) {
                LongVector values = terms[term]
                        .evaluate(view.select(batch, remaining, left))
                        .asLongs();
                left = applyTerm(values, decided, remaining, left);
            }
            for (int row = 0; out.mayHaveNulls() && row < batch.size(); row++) {
                out.nulls()[row] &= result[row] != decided;
            }
            out.asLongs().setBounds(0, 1);
            return out;
        };
    }

    /** Writes a term's values and NULLs to their rows, and keeps in {@code rows} those that are still undecided. */
    private int applyTerm(LongVector values, long decided, int[] rows, int count) {
        long[] from = values.values();
        long[] result = out.asLongs().values();
        int undecided = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            rows[undecided] = row;
            if (values.isNull(index)) {
                out.setNull(row);
                undecided++;
            } else {
                result[row] = from[index];
                undecided += (int) (from[index] ^ decided);
            }
        }
        return undecided;
    }

    /** Errors are rare, so the batch is tried whole before it is tried row by row. */
    Evaluator tryOrNull(Evaluator input) {
        return batch -> {
            try {
                return input.evaluate(batch);
            } catch (DataException someRowRaises) {
                out.reset(batch.size());
                for (int row = 0; row < batch.size(); row++) {
                    try {
                        out.copy(row, input.evaluate(view.pick(batch, new int[] {row}, 1)), 0);
                    } catch (DataException thisRowRaises) {
                        out.setNull(row);
                    }
                }
                return out;
            }
        };
    }

    private int[] begin(int count) {
        out.reset(count);
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
        int[] rows = remainingRows.ints(count);
        Selections.run(0, count, rows);
        return rows;
    }

    private void scatter(Vector values, int[] rows, int count) {
        if (values instanceof LongVector longs) {
            long[] from = longs.values();
            long[] to = out.asLongs().values();
            for (int index = 0; index < count; index++) {
                to[rows[index]] = from[index];
            }
            min = Math.min(min, longs.min());
            max = Math.max(max, longs.max());
        } else if (values instanceof DoubleVector doubles) {
            double[] from = doubles.values();
            double[] to = out.asDoubles().values();
            for (int index = 0; index < count; index++) {
                to[rows[index]] = from[index];
            }
        } else {
            for (int index = 0; index < count; index++) {
                out.copy(rows[index], values, index);
            }
            return;
        }
        if (values.mayHaveNulls() || out.mayHaveNulls()) {
            boolean[] nulls = out.nulls();
            for (int index = 0; index < count; index++) {
                nulls[rows[index]] = values.isNull(index);
            }
        }
    }

    private Vector finish() {
        if (out instanceof LongVector longs) {
            longs.setBounds(min, max);
        }
        return out;
    }
}
