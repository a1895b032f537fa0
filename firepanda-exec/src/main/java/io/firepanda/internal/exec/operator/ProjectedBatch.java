package io.firepanda.internal.exec.operator;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.Evaluator;
import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some columns of another batch, and some that are computed from it. */
final class ProjectedBatch implements Batch {
    private final int[] sources;
    private final @Nullable Vector[] values;
    private final @Nullable Deferred[] deferred;
    private Batch input = this;

    /**
     * A column that cannot raise, and is computed when it is read. Reading some rows must not overwrite all rows, so
     * each has an evaluator.
     */
    private record Deferred(Evaluator ofAllRows, Evaluator ofSomeRows, SelectedBatch view) {}

    /** Column i is the input's column {@code sources[i]}, or where that is -1 a computed one. */
    ProjectedBatch(int[] sources) {
        this.sources = sources;
        this.values = new Vector[sources.length];
        this.deferred = new Deferred[sources.length];
    }

    void defer(int column, Evaluator ofAllRows, Evaluator ofSomeRows, List<DataType> inputTypes) {
        deferred[column] = new Deferred(ofAllRows, ofSomeRows, new SelectedBatch(inputTypes));
    }

    /** Moves to a batch. Each computed column must then be given to {@link #compute}. */
    Batch over(Batch batch) {
        input = batch;
        return this;
    }

    void compute(int column, Evaluator evaluator) {
        values[column] = deferred[column] == null ? evaluator.evaluate(input) : null;
    }

    @Override
    public int size() {
        return input.size();
    }

    @Override
    public Vector column(int column) {
        if (sources[column] >= 0) {
            return input.column(sources[column]);
        }
        Vector known = values[column];
        if (known == null) {
            known = requireNonNull(deferred[column]).ofAllRows.evaluate(input);
            values[column] = known;
        }
        return known;
    }

    @Override
    public void gather(int column, int[] rows, int count, Vector out) {
        Deferred later = deferred[column];
        if (sources[column] >= 0) {
            input.gather(sources[column], rows, count, out);
        } else if (later != null && values[column] == null && count > 0 && count < size() / 2) {
            out.reset(0);
            out.appendSharing(later.ofSomeRows.evaluate(later.view.pick(input, rows, count)), 0, count);
        } else {
            out.gather(column(column), rows, count);
        }
    }

    @Override
    public boolean gatherLengths(int column, boolean inCharacters, int @Nullable [] rows, int count, LongVector out) {
        return sources[column] >= 0 && input.gatherLengths(sources[column], inCharacters, rows, count, out);
    }

    @Override
    public int selectRange(int column, long min, long max, int @Nullable [] rows, int count, int[] out) {
        return sources[column] < 0
                ? Batch.super.selectRange(column, min, max, rows, count, out)
                : input.selectRange(sources[column], min, max, rows, count, out);
    }
}
