package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One worker's searches of a {@link JoinIndex}. Once most of them have failed in a hash table, codes first go through a
 * {@link KeyFilter}, which is a sixteenth of its size or less and has no branch. That serves the joins whose filter cannot reach a
 * scan: outer and anti joins, and those on text or on several keys.
 */
final class IndexProbe {
    private static final int MIN_MISSES_PER_HIT = 2;

    private final JoinIndex index;
    private final Scratch scratch = new Scratch();
    private final Scratch passedRows = new Scratch();
    private final Scratch foundRows = new Scratch();
    private final LongVector passed = new LongVector(DataType.BIGINT);
    private @Nullable Selector sieve;
    private long searches;
    private long misses;

    IndexProbe(JoinIndex index) {
        this.index = index;
    }

    /** Writes the first build row for each code, or -1. */
    void findFirst(LongVector codes, int count, int[] first) {
        if (sieve == null) {
            index.findFirst(codes, count, first, scratch);
            if (index.isHashed()) {
                OutOfLine.run(() -> review(first, count));
            }
            return;
        }
        int[] rows = passedRows.ints(count);
        int kept = sieve.select(new VectorBatch(codes).withSize(count), null, count, rows);
        int[] found = foundRows.ints(kept);
        passed.gatherPresent(codes, rows, kept);
        index.findFirst(passed, kept, found, scratch);
        Arrays.fill(first, 0, count, -1);
        OutOfLine.run(() -> Selections.scatter(found, rows, kept, first));
    }

    /** The filter costs about a third of a search for each build row, so it waits until the misses have cost as much. */
    private void review(int[] first, int count) {
        int missed = 0;
        for (int row = 0; row < count; row++) {
            missed += first[row] >>> 31;
        }
        searches += count;
        misses += missed;
        if (misses > Math.max(Batch.CAPACITY, index.rowCount() / 3)
                && misses > MIN_MISSES_PER_HIT * (searches - misses)) {
            KeyFilter filter = index.filter();
            sieve = filter == null ? null : filter.selector(0, DataType.BIGINT);
        }
    }
}
