package io.firepanda.internal.exec.expression;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an expression of one string column once for each dictionary entry, and then looks results up by code. An entry need not belong to any selected row, so if one raises, that dictionary's rows are evaluated one by one.
 */
public final class PerDictionaryEntry implements Evaluator {
    private final int position;
    private final Evaluator expression;
    private final DataType type;
    private final Vector[] input = new Vector[1];
    private final VectorBatch inputBatch = new VectorBatch(input);
    private final Scratch entryRows = new Scratch();
    private @Nullable BytesVector dictionary;
    private long rowsSeen;

    private @Nullable ResultTable results;

    /** {@code expression} reads the column at {@code position} as its column 0. */
    public PerDictionaryEntry(int position, Evaluator expression, DataType type) {
        this.position = position;
        this.expression = expression;
        this.type = type;
    }

    @Override
    public Vector evaluate(Batch batch) {
        BytesVector strings = batch.column(position).asBytes();
        int count = batch.size();
        ResultTable byEntry = resultsFor(strings.dictionary(), count);
        return byEntry == null
                ? evaluate(strings)
                : byEntry.lookUp(strings, strings.codes(), count, entryRows.ints(count));
    }

    /** Waits until a dictionary has served as many rows as it has entries, so that it at most doubles the work. */
    private @Nullable ResultTable resultsFor(@Nullable BytesVector entries, int count) {
        if (entries != dictionary) {
            dictionary = entries;
            results = null;
            rowsSeen = 0;
        }
        rowsSeen += count;
        if (results == null && entries != null && rowsSeen >= entries.size()) {
            try {
                results = OutOfLine.get(() -> new ResultTable(this::evaluate, entries, type));
            } catch (DataException | LimitExceededException raisedAgainIfARowHasTheEntry) {
                rowsSeen = Long.MIN_VALUE;
            }
        }
        return results;
    }

    private Vector evaluate(Vector values) {
        input[0] = values;
        return expression.evaluate(inputBatch.withSize(values.size()));
    }
}
