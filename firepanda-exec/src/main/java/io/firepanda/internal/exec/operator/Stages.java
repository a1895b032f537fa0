package io.firepanda.internal.exec.operator;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.expression.ConstantVector;
import io.firepanda.internal.exec.expression.Evaluator;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Stage;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Filter, projection and the other stages that need no more than a few lines. */
public final class Stages {
    private Stages() {}

    /** Keeps the rows that a selector, made for each worker, selects. */
    public static Stage filter(List<DataType> types, Supplier<Selector> selectors) {
        Supplier<SlicingConsumer.Computation> selections = () -> {
            Selector selector = selectors.get();
            SelectedBatch view = new SelectedBatch(types);
            Scratch selection = new Scratch();
            return batch -> {
                int[] rows = selection.ints(batch.size());
                int count = selector.select(batch, null, batch.size(), rows);
                return count == 0 ? null : view.select(batch, rows, count);
            };
        };
        return next -> new SlicingConsumer(types, selections, next);
    }

    /**
     * Makes column i the input's column {@code positions[i]}, which stays as lazy as it was, or where that is -1 the
     * next of {@code toCompute}. Decoding is lazy too, so that a top-n above it decodes only its contenders.
     */
    public static Stage project(List<Integer> positions, List<ExprId> toCompute, Layout input, Execution execution) {
        int[] sources = positions.stream().mapToInt(Integer::intValue).toArray();
        if (toCompute.isEmpty()) {
            return reorder(sources);
        }
        int[] computed = IntStream.range(0, sources.length)
                .filter(column -> sources[column] < 0)
                .toArray();
        ExprArena exprs = execution.exprs();
        Supplier<SlicingConsumer.Computation> projections = () -> {
            Evaluator[] evaluators = execution.compiler(input).evaluators(toCompute);
            ProjectedBatch output = new ProjectedBatch(sources);
            for (int index = 0; index < computed.length; index++) {
                if (exprs.get(toCompute.get(index)) instanceof BoundExpr.Fetch fetch && fetch.isByCode()) {
                    output.defer(
                            computed[index],
                            evaluators[index],
                            execution.compiler(input).evaluator(toCompute.get(index)),
                            input.types());
                }
            }
            return batch -> {
                output.over(batch);
                for (int index = 0; index < computed.length; index++) {
                    output.compute(computed[index], evaluators[index]);
                }
                return output;
            };
        };
        return next -> new SlicingConsumer(input.types(), projections, next);
    }

    /** Makes column i the input's column {@code sources[i]}. */
    public static Stage reorder(int[] sources) {
        return next -> {
            ProjectedBatch output = new ProjectedBatch(sources);
            return batch -> next.accept(output.over(batch));
        };
    }

    public static Stage reorder(List<Integer> sources) {
        return reorder(sources.stream().mapToInt(Integer::intValue).toArray());
    }

    /** Drops the first rows of a serial flow. */
    public static Stage skip(List<DataType> types, long rows) {
        long[] left = {rows};
        return filter(types, () -> (batch, candidates, count, out) -> {
            int dropped = (int) Math.min(left[0], count);
            left[0] -= dropped;
            return Selections.run(dropped, count - dropped, out);
        });
    }

    /** Puts constants after the first {@code width} columns. */
    public static Stage appendConstants(int width, List<Value> constants) {
        return next -> {
            Evaluator[] evaluators = constants.stream().map(ConstantVector::new).toArray(Evaluator[]::new);
            Vector[] values = new Vector[evaluators.length];
            SideBySide output = new SideBySide(width);
            return batch -> next.accept(output.of(
                    batch, new VectorBatch(Evaluator.evaluateAll(evaluators, batch, values)).withSize(batch.size())));
        };
    }

    /**
     * Repeats each row as often as {@code copies} says, given the two counts that follow its columns. INTERSECT and
     * EXCEPT are this, over how often the row is in each input.
     */
    public static Stage repeat(List<DataType> types, LongBinaryOperator copies) {
        return next -> {
            SelectedBatch view = new SelectedBatch(types);
            int[] rows = new int[Batch.CAPACITY];
            return batch -> {
                long[] left = batch.column(types.size()).asLongs().values();
                long[] right = batch.column(types.size() + 1).asLongs().values();
                int count = 0;
                for (int row = 0; row < batch.size(); row++) {
                    for (long copy = copies.applyAsLong(left[row], right[row]); copy > 0; copy--) {
                        rows[count++] = row;
                        if (count == rows.length && !next.accept(view.pick(batch, rows, count))) {
                            return false;
                        }
                        count %= rows.length;
                    }
                }
                return count == 0 || next.accept(view.pick(batch, rows, count));
            };
        };
    }
}
