package io.firepanda.internal.exec.driver;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.aggregate.FirstOfEachKey;
import io.firepanda.internal.exec.expression.ExpressionCompiler;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.internal.exec.join.JoinTable;
import io.firepanda.internal.exec.join.KeyFilter;
import io.firepanda.internal.exec.join.PositionalJoin;
import io.firepanda.internal.exec.operator.Recursion;
import io.firepanda.internal.exec.operator.Series;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.operator.TableScan;
import io.firepanda.internal.exec.operator.UnnestStage;
import io.firepanda.internal.exec.order.RunningBound;
import io.firepanda.internal.exec.physical.JoinFilter;
import io.firepanda.internal.exec.physical.Operator;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Stage;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.internal.exec.sort.RankFilter;
import io.firepanda.internal.exec.window.StreamingWindow;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Opens the operators of one pipeline, once those that it depends on have ended.
 *
 * @param bounds those of its breaker
 */
record FlowFactory(PlanRun run, Workspaces workspaces, List<RunningBound> bounds) implements Operator.Visitor<Flow> {
    /** The rows of an operator, on their way to one of the logical node {@code consumer}, or if that is null out of the plan. */
    Flow open(Operator operator, @Nullable NodeId consumer) {
        return run.profiler().flow(operator.node(), consumer, operator.accept(this));
    }

    private Flow input(Operator.Unary operator) {
        return open(operator.input(), operator.node());
    }

    @Override
    public Flow tableScan(Operator.TableScan operator) {
        List<ScanPredicate> predicates = new ArrayList<>(operator.hints().predicates());
        for (JoinFilter.OnColumn placed : operator.joinFilters()) {
            KeyFilter filter = run.keyFilter(placed.filter());
            if (filter != null) {
                DataType type = placed.column().type();
                predicates.add(new ScanPredicate(
                        placed.position(),
                        new Value(type, filter.min()),
                        new Value(type, filter.max()),
                        List.of(),
                        filter.canList() ? filter : null));
            }
        }
        return TableScan.flow(
                operator.source(),
                operator.columns(),
                new ScanHints(predicates, operator.hints().fields()),
                bounds.stream().allMatch(bound -> bound.scan().equals(operator.node())) ? bounds : List.of(),
                execution().context(),
                remark -> run.profiler().remark(operator.node(), remark));
    }

    @Override
    public Flow values(Operator.Values operator) {
        List<RowBuffer> blocks = new ArrayList<>();
        for (int first = 0; first < operator.rows().size(); first += Batch.CAPACITY) {
            List<List<ExprId>> rows =
                    operator.rows().subList(first, Math.min(operator.rows().size(), first + Batch.CAPACITY));
            Vector[] columns = Vector.of(operator.types());
            for (List<ExprId> row : rows) {
                for (int column = 0; column < columns.length; column++) {
                    Value value = ExpressionCompiler.evaluateConstant(
                            execution().exprs(), row.get(column), execution().context());
                    columns[column].set(columns[column].addRow(), value.payload());
                }
            }
            RowBuffer block = new RowBuffer(operator.types());
            block.append(new VectorBatch(columns).withSize(rows.size()));
            blocks.add(block);
        }
        return RowBuffer.flow(blocks);
    }

    @Override
    public Flow series(Operator.Series operator) {
        return Series.of(operator.function(), execution());
    }

    @Override
    public Flow resultScan(Operator.ResultScan operator) {
        return run.result(operator.pipeline(), Flow.class);
    }

    @Override
    public Flow workingTableScan(Operator.WorkingTableScan operator) {
        return RowBuffer.flow(run.workingRows(operator.table()));
    }

    @Override
    public Flow recursion(Operator.Recursion operator) {
        int binding = operator.cte().binding();
        RoundStages stages = new RoundStages();
        Recursion.Step step = (working, recurring, sink) -> run.runStep(
                operator.step(),
                Map.of(new Source.Working(binding, false), () -> working, new Source.Working(binding, true), recurring),
                stages,
                sink);
        return new Recursion(operator.cte(), step, operator.readsAll(), workspace("the recursive CTE", operator))
                .flow(input(operator));
    }

    @Override
    public Flow union(Operator.Union operator) {
        return Flow.concat(Lists.map(operator.inputs(), input -> open(input, operator.node())));
    }

    @Override
    public Flow filter(Operator.Filter operator) {
        List<Supplier<Selector>> keyTests = new ArrayList<>();
        for (JoinFilter.OnColumn placed : operator.joinFilters()) {
            KeyFilter filter = run.keyFilter(placed.filter());
            if (filter != null) {
                DataType type = placed.column().type();
                keyTests.add(() -> operator.isExact()
                        ? filter.consistentSelector(placed.position(), type)
                        : filter.selector(placed.position(), type));
            }
        }
        if (keyTests.isEmpty() && operator.conjuncts().isEmpty()) {
            return input(operator);
        }
        Execution execution = execution();
        Supplier<Stage> stage = () -> Stages.filter(operator.layout().types(), () -> {
            List<Selector> tests = Lists.map(keyTests, Supplier::get);
            return operator.isExact() && !tests.isEmpty()
                    ? Selector.inSequence(tests)
                    : execution.compiler(operator.layout()).selector(operator.conjuncts(), tests);
        });
        return input(operator).then(keyTests.isEmpty() ? run.stateless(operator, stage) : stage.get());
    }

    @Override
    public Flow project(Operator.Project operator) {
        return input(operator)
                .then(run.stateless(
                        operator,
                        () -> Stages.project(operator.sources(), operator.computed(), operator.layout(), execution())));
    }

    @Override
    public Flow unnest(Operator.Unnest operator) {
        return input(operator)
                .then(run.stateless(operator, () -> new UnnestStage(operator.lists(), operator.layout(), execution())));
    }

    @Override
    public Flow probe(Operator.Probe operator) {
        JoinTable table = run.result(operator.build(), JoinTable.class);
        return operator.skipsIfEmpty() && table.rowCount() == 0
                ? Flow.EMPTY
                : table.probe(input(operator), () -> run.release(operator.input()));
    }

    @Override
    public Flow zip(Operator.Zip operator) {
        return new PositionalJoin(
                        operator.types(), run.result(operator.other(), RowSequence.class), operator.otherTypes())
                .apply(input(operator));
    }

    @Override
    public Flow expandSets(Operator.ExpandSets operator) {
        return input(operator).then(operator.sets());
    }

    @Override
    public Flow repeatRows(Operator.RepeatRows operator) {
        long most = operator.all() ? Long.MAX_VALUE : 1;
        LongBinaryOperator copies = operator.kind() == SetOpKind.INTERSECT
                ? (left, right) -> Math.min(most, Math.min(left, right))
                : (left, right) -> Math.min(most, left) - right;
        return input(operator).then(Stages.repeat(operator.types(), copies));
    }

    @Override
    public Flow distinctOn(Operator.DistinctOn operator) {
        return new FirstOfEachKey(operator.types(), operator.keyColumns(), workspace("DISTINCT ON", operator))
                .apply(input(operator));
    }

    @Override
    public Flow rankPrefilter(Operator.RankPrefilter operator) {
        Reservation memory = workspace("the window", operator).reserve();
        return input(operator)
                .then(Stages.filter(
                        operator.types(),
                        new RankFilter(
                                operator.types(),
                                operator.partitionColumns(),
                                operator.order(),
                                operator.limit(),
                                memory)));
    }

    @Override
    public Flow streamWindow(Operator.StreamWindow operator) {
        return new StreamingWindow(operator.types(), operator.calls()).apply(input(operator));
    }

    @Override
    public Flow skip(Operator.Skip operator) {
        return input(operator).serial().then(Stages.skip(operator.types(), operator.rows()));
    }

    private Workspace workspace(String holder, Operator operator) {
        return run.workspace(workspaces, holder, operator.node());
    }

    private Execution execution() {
        return run.execution();
    }
}
