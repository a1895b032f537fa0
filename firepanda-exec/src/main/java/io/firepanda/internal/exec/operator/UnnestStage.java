package io.firepanda.internal.exec.operator;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.expression.Evaluator;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.pipeline.BatchConsumer;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Stage;
import io.firepanda.internal.plan.ExprId;
import java.util.List;

/** Repeats each row for each element of its longest list, and adds a column of elements for each list. */
public record UnnestStage(List<ExprId> lists, Layout input, Execution execution) implements Stage {
    @Override
    public BatchConsumer connect(BatchConsumer next) {
        return new Expansion(next);
    }

    private final class Expansion implements BatchConsumer {
        private final Evaluator[] evaluators = execution.compiler(input).evaluators(lists);
        private final Vector[] values = new Vector[evaluators.length];
        private final Vector[] elements = Vector.of(lists.stream()
                .map(list -> execution.exprs().type(list).elementType())
                .toList());
        private final SelectedBatch repeated = new SelectedBatch(input.types());
        private final SideBySide output = new SideBySide(input.size());
        private final int[] rows = new int[Batch.CAPACITY];
        private final int[] offsets = new int[Batch.CAPACITY];
        private final int[] positions = new int[Batch.CAPACITY];
        private final BatchConsumer next;

        Expansion(BatchConsumer next) {
            this.next = next;
        }

        @Override
        public boolean accept(Batch batch) {
            Evaluator.evaluateAll(evaluators, batch, values);
            int count = 0;
            for (int row = 0; row < batch.size(); row++) {
                int longest = 0;
                for (Vector list : values) {
                    longest = Math.max(longest, length(list.asList(), row));
                }
                for (int offset = 0; offset < longest; offset++) {
                    rows[count] = row;
                    offsets[count++] = offset;
                    if (count == rows.length && !emit(batch, count)) {
                        return false;
                    }
                    count %= rows.length;
                }
            }
            return count == 0 || emit(batch, count);
        }

        private boolean emit(Batch batch, int count) {
            execution.context().checkCancelled();
            for (int column = 0; column < values.length; column++) {
                ListVector list = values[column].asList();
                for (int index = 0; index < count; index++) {
                    positions[index] =
                            offsets[index] < length(list, rows[index]) ? list.start(rows[index]) + offsets[index] : -1;
                }
                elements[column].gatherOrNull(list.elements(), positions, count);
            }
            return next.accept(output.of(repeated.pick(batch, rows, count), new VectorBatch(elements).withSize(count)));
        }
    }

    private static int length(ListVector list, int row) {
        return list.isNull(row) ? 0 : list.length(row);
    }
}
