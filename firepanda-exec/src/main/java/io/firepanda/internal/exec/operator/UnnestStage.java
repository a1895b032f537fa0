package io.firepanda.internal.exec.operator;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.RunExpansion;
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
import java.util.Arrays;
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
        private final int[] places = new int[Batch.CAPACITY];
        private final int[] positions = new int[Batch.CAPACITY];
        private final RunExpansion runs = new RunExpansion();
        private final List<Boolean> isConstant =
                Lists.map(lists, list -> execution.compiler(input).fold(list) != null);
        private final BatchConsumer next;

        Expansion(BatchConsumer next) {
            this.next = next;
        }

        @Override
        public boolean accept(Batch batch) {
            Evaluator.evaluateAll(evaluators, batch, values);
            runs.resetTo(values[0].asList(), batch.size());
            if (values.length > 1) {
                OutOfLine.run(() -> takeLongest(batch.size()));
            }
            for (int count = runs.next(rows, places, rows.length);
                    count > 0;
                    count = runs.next(rows, places, rows.length)) {
                execution.context().checkCancelled();
                for (int column = 0; column < values.length; column++) {
                    gather(column, count);
                }
                if (!next.accept(
                        output.of(repeated.pick(batch, rows, count), new VectorBatch(elements).withSize(count)))) {
                    return false;
                }
            }
            return true;
        }

        /** With several lists, a place counts from the start of each. */
        private void takeLongest(int count) {
            Arrays.fill(runs.starts(), 0, count, 0);
            int[] lengths = runs.lengths();
            for (Vector list : values) {
                for (int row = 0; row < count; row++) {
                    lengths[row] = Math.max(lengths[row], length(list.asList(), row));
                }
            }
        }

        private void gather(int column, int count) {
            ListVector list = values[column].asList();
            int[] sources = values.length > 1 ? positions : places;
            if (values.length > 1 && !OutOfLine.get(() -> locate(list, count))) {
                elements[column].gatherOrNull(list.elements(), sources, count);
            } else if (isConstant.get(column) && list.elements() instanceof BytesVector labels) {
                // Such as the names of UNPIVOT, which are then grouped by code.
                elements[column].asBytes().gatherAsCodes(labels, sources, count);
            } else {
                elements[column].gather(list.elements(), sources, count);
            }
        }

        /** Finds the element at each place, or -1. True if the list has them all. */
        private boolean locate(ListVector list, int count) {
            int signs = 0;
            for (int index = 0; index < count; index++) {
                int missing = length(list, rows[index]) - 1 - places[index] >> 31;
                positions[index] = list.start(rows[index]) + places[index] | missing;
                signs |= missing;
            }
            return signs == 0;
        }
    }

    private static int length(ListVector list, int row) {
        return list.isNull(row) ? 0 : list.length(row);
    }
}
