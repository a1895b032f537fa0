package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an expression of one string column once for each dictionary entry, and then looks results up by code. Only
 * for expressions that cannot raise, since an entry need not belong to any selected row.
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
        if (byEntry instanceof BytesVector entries && !entries.mayHaveNulls()) {
            out.reset(count);
            System.arraycopy(codes, 0, out.asBytes().useDictionary(entries), 0, count);
        } else {
            out.gather(byEntry, codes, count);
        }
        return out;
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
            Vector all = Vector.of(out.type());
            all.append(evaluate(entries));
            Vector forNull = evaluate(Value.nullOf(entries.type()).toVector());
            all.append(forNull);
            if (all instanceof LongVector longs) {
                longs.tightenBounds();
            }
            results = all;
        }
        return results;
    }

    private Vector evaluate(Vector values) {
        input[0] = values;
        return expression.evaluate(inputBatch.withSize(values.size()));
    }
}
