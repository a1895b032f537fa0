package io.firepanda.internal.exec.expression;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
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

    /**
     * Strings and nested values are laid end to end, branch after branch, and gathered at the end from these places.
     */
    private final Vector pieces;

    private final Scratch places = new Scratch();
    private long min;
    private long max;

    Branches(Layout layout, DataType type) {
        view = new SelectedBatch(layout.types());
        out = Vector.of(type);
        pieces = Vector.of(type);
    }

    /** The last result is the ELSE. Arms may overwrite only values of a fixed width, which go straight to their rows. */
    Evaluator caseWhen(CaseArms arms, List<Evaluator> results) {
        return batch -> {
            clear(batch.size());
            arms.route(
                    batch,
                    (arm, rows, count) ->
                            scatter(results.get(arm).evaluate(view.select(batch, rows, count)), rows, count));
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
                left = values.mayHaveNulls() ? keepFlagged(values.nulls(), remaining, left) : 0;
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

    private void clear(int count) {
        out.reset(count);
        pieces.reset(0);
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
    }

    private int[] begin(int count) {
        clear(count);
        int[] rows = remainingRows.ints(count);
        Selections.run(0, count, rows);
        return rows;
    }

    private static int keepFlagged(boolean[] flags, int[] rows, int count) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            rows[kept] = rows[index];
            kept += flags[index] ? 1 : 0;
        }
        return kept;
    }

    private void scatter(Vector values, int[] rows, int count) {
        if (values instanceof LongVector longs) {
            OutOfLine.run(
                    () -> scatter(longs.values(), rows, count, out.asLongs().values()));
            min = Math.min(min, longs.min());
            max = Math.max(max, longs.max());
        } else if (values instanceof DoubleVector doubles) {
            OutOfLine.run(
                    () -> scatter(doubles.values(), rows, count, out.asDoubles().values()));
        } else if (values instanceof Int128Vector wide) {
            OutOfLine.run(() -> scatter(wide.high(), rows, count, out.asInt128().high()));
            OutOfLine.run(() -> scatter(wide.low(), rows, count, out.asInt128().low()));
        } else {
            OutOfLine.run(() -> notePlaces(pieces.size(), rows, count, places.ints(out.size())));
            pieces.appendSharing(values, 0, count);
            return;
        }
        if (values.mayHaveNulls() || out.mayHaveNulls()) {
            OutOfLine.run(() -> scatterNulls(values, rows, count, out.nulls()));
        }
    }

    private static void scatter(long[] values, int[] rows, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[rows[index]] = values[index];
        }
    }

    private static void scatter(double[] values, int[] rows, int count, double[] out) {
        for (int index = 0; index < count; index++) {
            out[rows[index]] = values[index];
        }
    }

    private static void scatterNulls(Vector values, int[] rows, int count, boolean[] out) {
        for (int index = 0; index < count; index++) {
            out[rows[index]] = values.isNull(index);
        }
    }

    private static void notePlaces(int first, int[] rows, int count, int[] out) {
        for (int index = 0; index < count; index++) {
            out[rows[index]] = first + index;
        }
    }

    private Vector finish() {
        if (out instanceof LongVector longs) {
            longs.setBounds(min, max);
        } else if (pieces.size() > 0) {
            out.gather(pieces, places.ints(out.size()), out.size());
            out.tightenNulls();
        }
        return out;
    }
}
