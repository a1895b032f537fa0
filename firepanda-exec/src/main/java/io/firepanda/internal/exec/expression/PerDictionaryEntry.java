package io.firepanda.internal.exec.expression;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.DataType;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an expression of one string column once for each dictionary entry, and then looks results up by code. An entry need not belong to any selected row, so if one raises, that dictionary's rows are evaluated one by one.
 */
final class PerDictionaryEntry implements Evaluator {
    private final int position;
    private final Evaluator expression;
    private final Vector out;
    private final Vector[] input = new Vector[1];
    private final VectorBatch inputBatch = new VectorBatch(input);
    private final Scratch entryRows = new Scratch();
    private @Nullable BytesVector dictionary;
    private long rowsSeen;

    /** The result for each entry, and last for NULL. */
    private @Nullable Vector results;

    /** {@code expression} reads the column at {@code position} as its column 0. */
    PerDictionaryEntry(int position, Evaluator expression, DataType type) {
        this.position = position;
        this.expression = expression;
        this.out = Vector.of(type);
    }

    @Override
    public Vector evaluate(Batch batch) {
        BytesVector strings = batch.column(position).asBytes();
        int count = batch.size();
        Vector byEntry = resultsFor(strings.dictionary(), count);
        if (byEntry == null) {
            return evaluate(strings);
        }
        int[] codes = strings.codes();
        if (strings.mayHaveNulls()) {
            codes = entryRows.ints(count);
            for (int row = 0; row < count; row++) {
                codes[row] = strings.isNull(row) ? byEntry.size() - 1 : strings.codes()[row];
            }
        }
        return lookUp(byEntry, codes, count, out);
    }

    /** Waits until a dictionary has served as many rows as it has entries, so that it at most doubles the work. */
    private @Nullable Vector resultsFor(@Nullable BytesVector entries, int count) {
        if (entries != dictionary) {
            dictionary = entries;
            results = null;
            rowsSeen = 0;
        }
        rowsSeen += count;
        if (results == null && entries != null && rowsSeen >= entries.size()) {
            try {
                results = tabulate(this::evaluate, entries, out.type());
            } catch (DataException | LimitExceededException raisedAgainIfARowHasTheEntry) {
                rowsSeen = Long.MIN_VALUE;
            }
        }
        return results;
    }

    /** The results of a function for some values, and last for NULL. */
    static Vector tabulate(UnaryOperator<Vector> function, Vector values, DataType type) {
        Vector all = Vector.of(type);
        all.append(function.apply(values));
        all.append(function.apply(Value.nullOf(values.type()).toVector()));
        if (all instanceof LongVector longs) {
            longs.tightenBounds();
        }
        return all;
    }

    /** Makes {@code out} some rows of such results. Strings stay codes. */
    static Vector lookUp(Vector results, int[] rows, int count, Vector out) {
        if (results instanceof BytesVector entries) {
            out.asBytes().gatherAsCodes(entries, rows, count);
        } else {
            out.gather(results, rows, count);
        }
        out.tightenNulls();
        return out;
    }

    private Vector evaluate(Vector values) {
        input[0] = values;
        return expression.evaluate(inputBatch.withSize(values.size()));
    }
}
