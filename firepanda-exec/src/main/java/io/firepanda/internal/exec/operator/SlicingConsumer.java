package io.firepanda.internal.exec.operator;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.MemoryLimitException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.exec.pipeline.BatchConsumer;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Computes on batches, and passes the results on. Where a result is too large to build, as with long strings or lists, it
 * starts over on a few rows at a time, so that only what one row needs is limited.
 */
final class SlicingConsumer implements BatchConsumer {
    /** Slices are this much smaller than what failed, which leaves room for the operators that copy them. */
    private static final int SHRINKAGE = 16;

    private final Supplier<Computation> computations;
    private final BatchConsumer next;
    private final SelectedBatch slice;
    private final Scratch sliceRows = new Scratch();
    private Computation computation;
    private int mostRows = Integer.MAX_VALUE;

    /** One worker's work on a batch. After a failure it is replaced, with the arrays that it has grown. */
    @FunctionalInterface
    interface Computation {
        /** The rows to pass on, or null if there are none. */
        @Nullable
        Batch apply(Batch batch);
    }

    SlicingConsumer(List<DataType> types, Supplier<Computation> computations, BatchConsumer next) {
        this.computations = computations;
        this.next = next;
        this.slice = new SelectedBatch(types);
        this.computation = computations.get();
    }

    @Override
    public boolean accept(Batch batch) {
        for (int first = 0; first < batch.size(); ) {
            int count = Math.min(mostRows, batch.size() - first);
            Batch result;
            try {
                Batch input = count == batch.size() ? batch : slice(batch, first, count);
                result = OutOfLine.get(() -> computation.apply(input));
            } catch (LimitExceededException | MemoryLimitException e) {
                if (count == 1) {
                    throw e;
                }
                mostRows = Math.max(1, count / SHRINKAGE);
                computation = computations.get();
                continue;
            }
            if (result != null && !next.accept(result)) {
                return false;
            }
            first += count;
        }
        return true;
    }

    private Batch slice(Batch batch, int first, int count) {
        int[] rows = sliceRows.ints(count);
        return slice.pick(batch, rows, Selections.run(first, count, rows));
    }
}
