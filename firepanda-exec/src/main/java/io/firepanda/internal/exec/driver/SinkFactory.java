package io.firepanda.internal.exec.driver;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.exec.aggregate.DistinctArguments;
import io.firepanda.internal.exec.aggregate.HashAggregate;
import io.firepanda.internal.exec.aggregate.Measure;
import io.firepanda.internal.exec.aggregate.MeasureInputs;
import io.firepanda.internal.exec.aggregate.PlacedRows;
import io.firepanda.internal.exec.aggregate.RollupAggregate;
import io.firepanda.internal.exec.join.JoinTable;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RunningBound;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.exec.physical.Breaker;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.internal.exec.rows.StreamingSink;
import io.firepanda.internal.exec.sort.Sorter;
import io.firepanda.internal.exec.sort.TopN;
import io.firepanda.internal.exec.spill.Spool;
import io.firepanda.internal.exec.window.WindowPass;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * Makes the sink of a breaker. A join build gives a {@link JoinTable}, a sequence a {@link RowSequence}, and every
 * other one a {@link Flow}.
 */
record SinkFactory(PlanRun run, Workspaces workspaces, List<RunningBound> bounds) implements Breaker.Visitor<Sink<?>> {
    @Override
    public Sink<?> aggregate(Breaker.Aggregate breaker) {
        if (breaker.isSerial()) {
            return StreamingSink.into(
                    hashAggregate(breaker, breaker.types()),
                    breaker.types(),
                    run.execution().context());
        }
        boolean needsPlaces = breaker.calls().stream().anyMatch(inputs -> PlacedRows.serves(inputs.call()));
        return needsPlaces
                ? new PlacedRows<>(
                        breaker.types().size(),
                        hashAggregate(breaker, Lists.concat(breaker.types(), List.of(DataType.BIGINT))))
                : hashAggregate(breaker, breaker.types());
    }

    /** {@code types} are the breaker's, and then perhaps that of {@link PlacedRows}. */
    private Sink<Flow> hashAggregate(Breaker.Aggregate breaker, List<DataType> types) {
        List<Measure> measures = new ArrayList<>();
        BitSet distinct = new BitSet();
        for (MeasureInputs inputs : breaker.calls()) {
            AggregateCall call = inputs.call();
            if (DistinctArguments.serves(call)) {
                distinct.set(measures.size());
                call = new AggregateCall(
                        call.function(), call.arguments(), call.type(), false, call.filter(), List.of());
            }
            measures.add(
                    !breaker.isSerial() && PlacedRows.serves(call)
                            ? PlacedRows.measure(inputs, types)
                            : Measure.of(new MeasureInputs(call, inputs.columns(), inputs.filter()), run.execution()));
        }
        Supplier<Workspace> workspace = () -> workspace("the hash aggregate", breaker);
        if (!breaker.rollup().isEmpty()) {
            return new RollupAggregate(types, breaker.keyCount(), measures, breaker.rollup(), workspace);
        }
        return distinct.isEmpty()
                ? new HashAggregate(types, breaker.keyCount(), measures, breaker.requiredGroups(), workspace.get())
                        .tightening(bounds)
                        .wanting(breaker.groupsWanted())
                : new DistinctArguments(
                        types, breaker.keyCount(), measures, distinct, breaker.requiredGroups(), workspace);
    }

    @Override
    public Sink<?> sort(Breaker.Sort breaker) {
        Workspace workspace = workspace("the sort", breaker);
        List<Direction> directions = Direction.of(breaker.keys());
        long limit = breaker.limit();
        if (Breaker.Sort.isTopN(breaker.keys(), limit)) {
            return new TopN(
                    breaker.types(), directions, (int) limit, bounds.isEmpty() ? null : bounds.get(0), workspace);
        }
        Sink<Flow> all = new Sorter(breaker.types(), SortKeys.leading(directions), workspace).streaming();
        return limit == PlanNode.NO_LIMIT
                ? all
                : all.andThen(rows -> run.execution().drain(rows, Spool.keeping(breaker.types(), 0, limit, workspace)));
    }

    @Override
    public Sink<?> window(Breaker.Window breaker) {
        return new WindowPass(breaker.calls(), breaker.types(), breaker.positions(), run.execution())
                .sink(workspace("the window", breaker));
    }

    @Override
    public Sink<?> materialize(Breaker.Materialize breaker) {
        Workspace workspace = workspace(breaker.isShared() ? "a shared subplan" : "the limit", breaker);
        return Spool.keeping(breaker.types(), breaker.from(), breaker.to(), workspace);
    }

    @Override
    public Sink<?> sequence(Breaker.Sequence breaker) {
        return Spool.sequencing(breaker.types(), workspace("the positional join", breaker));
    }

    @Override
    public Sink<?> joinBuild(Breaker.JoinBuild breaker) {
        return JoinTable.sink(breaker.join(), workspace("the hash join", breaker));
    }

    private Workspace workspace(String holder, Breaker breaker) {
        return run.workspace(workspaces, holder, breaker.node());
    }
}
