package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.ExpressionCompiler;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.function.BuiltInKernels;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.AggregatePhase;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.NullRule;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate call over batch columns.
 *
 * @param inputs the columns of its arguments, followed by those of its ORDER BY keys
 * @param required those of its inputs in which a NULL makes it skip the row
 * @param filter the column of its FILTER, or -1
 */
public record Measure(Supplier<Accumulator> accumulators, DataType type, int[] inputs, int[] required, int filter) {
    /** Compiles a call. {@code position} gives the batch column that holds an expression. */
    public static Measure of(AggregateCall call, ToIntFunction<ExprId> position, Execution execution) {
        return of(MeasureInputs.of(call, position), execution);
    }

    public static Measure of(MeasureInputs placed, Execution execution) {
        AggregateCall call = placed.call();
        AggregatePhase phase = AggregatePhase.of(call.function());
        if (phase != null) {
            return half(phase, placed, execution);
        }
        ExprArena exprs = execution.exprs();
        ExpressionCompiler compiler = execution.compiler(Layout.EMPTY);
        List<@Nullable Value> constants = new ArrayList<>();
        call.arguments().forEach(argument -> constants.add(compiler.fold(argument)));
        KernelCall site = new KernelCall(
                call.arguments().stream().map(exprs::type).toList(), constants, call.type(), execution.context(), null);
        List<DataType> types = Lists.map(MeasureInputs.expressions(call), exprs::type);
        boolean strict = FunctionRegistry.builtIn().aggregate(call.function()).nullRule() == NullRule.STRICT;
        int[] columns = placed.columns().stream().mapToInt(Integer::intValue).toArray();
        return new Measure(
                accumulatorsOf(call.function(), site, call.distinct(), types, Direction.of(call.order())),
                call.type(),
                columns,
                Arrays.copyOf(columns, strict ? call.arguments().size() : 0),
                placed.filter());
    }

    private static Measure half(AggregatePhase phase, MeasureInputs placed, Execution execution) {
        AggregateCall call = placed.call();
        AggregateCall whole = AggregateCall.plain(
                phase.function(call.function()),
                call.arguments().subList(1, call.arguments().size()),
                phase == AggregatePhase.MERGE
                        ? call.type()
                        : execution.exprs().type(call.arguments().get(0)));
        Measure measure = of(new MeasureInputs(whole, placed.columns(), placed.filter()), execution);
        return phase == AggregatePhase.MERGE
                ? measure.importing(placed.columns().get(0))
                : measure.exporting();
    }

    /** A function's accumulators, wrapped for DISTINCT and ORDER BY. {@code types} are the arguments', then the keys'. */
    static Supplier<Accumulator> accumulatorsOf(
            String function, KernelCall site, boolean distinct, List<DataType> types, List<Direction> order) {
        Supplier<Accumulator> plain = () -> BuiltInKernels.catalog().aggregate(function, site);
        Supplier<DeferredAccumulator> deferred = () -> new DeferredAccumulator(plain, types, order, site.context());
        if (distinct) {
            return () -> new DistinctAccumulator(site.types(), deferred.get());
        }
        if (!order.isEmpty() && FirstInOrder.FUNCTIONS.contains(function)) {
            return () -> new FirstInOrder(types, order, function.equals("last"));
        }
        return order.isEmpty() ? plain : deferred::get;
    }

    /** The same call, skipping each row in which an input is NULL. */
    public Measure skippingNulls() {
        return new Measure(accumulators, type, inputs, inputs, filter);
    }

    /** The same call, with a column as its FILTER. */
    public Measure filteredBy(int column) {
        return new Measure(accumulators, type, inputs, required, column);
    }

    /** Whether a group's state has a bounded size, so that merging it costs about as much as adding a row. */
    public boolean hasSmallState() {
        return isSmall(accumulators.get().stateType());
    }

    private static boolean isSmall(DataType state) {
        return Lane.of(state) == Lane.STRUCT
                ? state.fields().stream().allMatch(field -> isSmall(field.type()))
                : Lane.of(state) != Lane.LIST && !state.equals(DataType.BLOB);
    }

    /** The same call, with its exported states as its results. */
    Measure exporting() {
        return new Measure(
                () -> new StateAdapter(accumulators.get(), false, true),
                accumulators.get().stateType(),
                inputs,
                required,
                filter);
    }

    /** Merges a column of this call's exported states, and gives states again. */
    Measure merging(int column) {
        return new Measure(
                () -> new StateAdapter(accumulators.get(), true, true),
                accumulators.get().stateType(),
                new int[] {column},
                new int[0],
                -1);
    }

    /** Merges a column of this call's exported states, and gives its results. */
    private Measure importing(int column) {
        return new Measure(
                () -> new StateAdapter(accumulators.get(), true, false), type, new int[] {column}, new int[0], -1);
    }

    /** Whether some row of a batch may fail the FILTER, or have a NULL in a required input. */
    boolean skipsRows(Batch batch) {
        boolean skips = filter >= 0;
        for (int column : required) {
            skips |= batch.column(column).mayHaveNulls();
        }
        return skips;
    }

    /** Feeds batches to accumulators of this call, for one worker. */
    public Feeder newFeeder(List<DataType> batchTypes) {
        return new Feeder(this, batchTypes);
    }

    /** Gives an accumulator the rows that pass the FILTER and have no NULL in a required input. */
    public static final class Feeder {
        private final Measure measure;
        private final Vector[] arguments;
        private final Vector[] kept;
        private final boolean[] isRequired;
        private final Scratch keptRows = new Scratch();
        private final Scratch keptGroups = new Scratch();

        private Feeder(Measure measure, List<DataType> batchTypes) {
            this.measure = measure;
            this.arguments = new Vector[measure.inputs.length];
            this.kept = Vector.of(
                    IntStream.of(measure.inputs).mapToObj(batchTypes::get).toList());
            this.isRequired = new boolean[kept.length];
            for (int index = 0; index < kept.length; index++) {
                for (int column : measure.required) {
                    isRequired[index] |= column == measure.inputs[index];
                }
            }
        }

        /** Adds each row of the batch to its group; {@code oneGroup} promises that they all have the same. */
        public void update(Accumulator accumulator, Batch batch, int[] groups, boolean oneGroup) {
            int[] rows = OutOfLine.get(() -> measure.skipsRows(batch)) ? keptRows.ints(batch.size()) : null;
            int count = rows == null ? batch.size() : OutOfLine.getAsInt(() -> selectRows(batch, rows));
            if (rows == null || count == batch.size()) {
                for (int index = 0; index < arguments.length; index++) {
                    int column = measure.inputs[index];
                    arguments[index] = OutOfLine.get(() -> batch.column(column));
                }
                feed(accumulator, groups, count, oneGroup);
            } else if (count > 0) {
                int[] targets = oneGroup ? groups : keptGroups.ints(count);
                if (!oneGroup) {
                    OutOfLine.run(() -> Selections.gather(groups, rows, count, targets));
                }
                OutOfLine.run(() -> gatherArguments(batch, rows, count));
                feed(accumulator, targets, count, oneGroup);
            }
        }

        private void gatherArguments(Batch batch, int[] rows, int count) {
            for (int index = 0; index < arguments.length; index++) {
                if (isRequired[index]) {
                    kept[index].gatherPresent(batch.column(measure.inputs[index]), rows, count);
                } else {
                    batch.gather(measure.inputs[index], rows, count, kept[index]);
                }
                arguments[index] = kept[index];
            }
        }

        private void feed(Accumulator accumulator, int[] groups, int count, boolean oneGroup) {
            OutOfLine.run(
                    oneGroup
                            ? () -> accumulator.updateOneGroup(arguments, groups, count)
                            : () -> accumulator.update(arguments, groups, count));
        }

        private int selectRows(Batch batch, int[] rows) {
            int count = measure.filter >= 0
                    ? Selections.whereTrue(batch.column(measure.filter).asLongs(), null, batch.size(), rows)
                    : -1;
            for (int column : measure.required) {
                Vector values = batch.column(column);
                int candidates = count;
                if (values.mayHaveNulls()) {
                    count = OutOfLine.getAsInt(
                            candidates < 0
                                    ? () -> Selections.whereFlag(values.nulls(), false, batch.size(), rows)
                                    : () -> Selections.dropNulls(values, rows, candidates));
                }
            }
            return count;
        }
    }
}
