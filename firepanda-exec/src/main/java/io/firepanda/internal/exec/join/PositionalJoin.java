package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;

/** Streams one input, on one worker, past the rows of the other. The shorter one is padded with NULLs. */
public final class PositionalJoin {
    private final RowSequence right;
    private final Side leftSide;
    private final Side rightSide;
    private final SideBySide output;
    private long position;

    public PositionalJoin(List<DataType> leftTypes, RowSequence right, List<DataType> rightTypes) {
        this.right = right;
        this.leftSide = new Side(leftTypes);
        this.rightSide = new Side(rightTypes);
        this.output = new SideBySide(leftTypes.size() + 1);
    }

    /** Each side's columns are followed by its row number, from 1. */
    public Flow apply(Flow left) {
        return left.serial()
                .then(next -> batch -> next.accept(pair(batch, batch.size())))
                .followedBy(() -> Flow.of(() -> MorselSource.of(
                        1,
                        0,
                        morsel -> () -> position >= right.size()
                                ? null
                                : pair(new VectorBatch(), (int) Math.min(Batch.CAPACITY, right.size() - position)))));
    }

    private Batch pair(Batch left, int count) {
        Batch others = position < right.size()
                ? right.read(position, Math.min(right.size(), position + count))
                : new VectorBatch();
        output.of(leftSide.numbered(left, count), rightSide.numbered(others, count));
        position += count;
        return output;
    }

    private final class Side {
        private final LongVector numbers = new LongVector(DataType.BIGINT);
        private final SideBySide both;
        private final SelectedBatch padded;
        private final int[] picked = new int[Batch.CAPACITY];

        Side(List<DataType> types) {
            both = new SideBySide(types.size());
            padded = new SelectedBatch(Lists.concat(types, List.of(DataType.BIGINT)));
        }

        /** Some rows with their numbers, and then NULLs up to {@code count} rows. */
        Batch numbered(Batch rows, int count) {
            if (rows.size() == 0) {
                return padded.pickOrNull(rows, picked, count);
            }
            both.of(rows, new VectorBatch(numbers.resetToSeries(position + 1, 1, rows.size())).withSize(rows.size()));
            if (rows.size() == count) {
                return both;
            }
            Arrays.fill(picked, Selections.run(0, rows.size(), picked), count, -1);
            return padded.pickOrNull(both, picked, count);
        }
    }
}
