package io.firepanda.internal.exec;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.expression.ExpressionCompiler;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.operator.Recursion;
import io.firepanda.internal.exec.operator.Series;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.operator.UnnestStage;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.exec.rows.Rows;
import io.firepanda.internal.exec.sort.Direction;
import io.firepanda.internal.exec.sort.SortKeys;
import io.firepanda.internal.exec.sort.Sorter;
import io.firepanda.internal.exec.sort.TopN;
import io.firepanda.internal.exec.spill.Spool;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Opens one node under one demand. The operators with more to decide have planners of their own. */
record NodeOpener(PhysicalPlanner planner, Demand demand) implements PlanNode.Visitor<Opened> {
    @Override
    public Opened get(PlanNode.Get node) {
        return new ScanPlanner(planner, node, demand).open();
    }

    @Override
    public Opened tableFunction(PlanNode.TableFunction node) {
        return new Opened(Series.of(node, execution()), new Layout(node.schema()));
    }

    @Override
    public Opened values(PlanNode.Values node) {
        Layout layout = new Layout(node.schema());
        List<Rows> blocks = new ArrayList<>();
        for (int first = 0; first < node.rows().size(); first += Batch.CAPACITY) {
            List<List<ExprId>> rows =
                    node.rows().subList(first, Math.min(node.rows().size(), first + Batch.CAPACITY));
            Vector[] columns = Vector.of(layout.types());
            for (List<ExprId> row : rows) {
                for (int column = 0; column < columns.length; column++) {
                    Value value = ExpressionCompiler.evaluateConstant(
                            exprs(), row.get(column), execution().context());
                    columns[column].set(columns[column].addRow(), value.payload());
                }
            }
            Rows block = new Rows(layout.types());
            block.append(new VectorBatch(columns).withSize(rows.size()));
            blocks.add(block);
        }
        return new Opened(Collector.flow(blocks), layout);
    }

    @Override
    public Opened projection(PlanNode.Projection node) {
        Slots slots = new Slots(exprs());
        Demand below = Demand.of(Set.of());
        for (int index = 0; index < node.schema().size(); index++) {
            ColumnId column = node.schema().get(index).id();
            if (demand.columns().contains(column)) {
                slots.add(node.expressions().get(index));
                below = below.filtering(node.expressions().get(index), demand.filtersOf(column), exprs());
            }
        }
        return new Opened(slots.open(planner, node.input(), below), demanded(node));
    }

    @Override
    public Opened filter(PlanNode.Filter node) {
        Opened input = planner.open(
                node.input(), WindowPlanner.withRankLimits(planner, node, demand.plus(node.conjuncts(), exprs())));
        return input.then(Stages.filter(
                input.layout().types(),
                () -> execution().compiler(input.layout()).selector(node.conjuncts())));
    }

    @Override
    public Opened aggregate(PlanNode.Aggregate node) {
        return new GroupPlanner(planner, demand).aggregate(node);
    }

    @Override
    public Opened window(PlanNode.Window node) {
        return new WindowPlanner(planner, node, demand).open();
    }

    @Override
    public Opened join(PlanNode.Join node) {
        return new JoinPlanner(planner, node, demand).open();
    }

    @Override
    public Opened order(PlanNode.Order node) {
        return sorted(node.input(), node.keys(), node.limit(), demanded(node));
    }

    /** The columns of {@code output}, in sorted order. */
    Opened sorted(NodeId input, List<SortKey> keys, long limit, Layout output) {
        if (limit == 0) {
            return new Opened(Flow.EMPTY, output);
        }
        Slots slots = new Slots(exprs());
        keys.forEach(key -> slots.add(key.expression()));
        slots.carry(output.columns());
        Supplier<Flow> source =
                () -> slots.open(planner, input, limit == PlanNode.NO_LIMIT ? demand : demand.withoutFilters());
        Workspace workspace = execution().workspace("the sort");
        Flow flow;
        if (limit != PlanNode.NO_LIMIT && limit <= Scan.MORSEL_ROWS && !keys.isEmpty()) {
            TopN top = new TopN(slots.types(), Direction.of(keys), (int) limit, workspace);
            execution().drain(source, top);
            flow = top.flow();
        } else {
            Flow all = new Sorter(slots.types(), SortKeys.leading(Direction.of(keys)), workspace).sort(source);
            flow = limit == PlanNode.NO_LIMIT ? all : Spool.keep(() -> all, slots.types(), 0, limit, workspace);
        }
        return new Opened(
                flow.then(Stages.reorder(
                        IntStream.range(keys.size(), slots.size()).toArray())),
                output);
    }

    @Override
    public Opened limit(PlanNode.Limit node) {
        Layout output = demanded(node);
        long end = node.limit() == PlanNode.NO_LIMIT || node.limit() + node.offset() < 0
                ? Long.MAX_VALUE
                : node.limit() + node.offset();
        if (node.limit() == 0) {
            return new Opened(Flow.EMPTY, output);
        }
        Supplier<Flow> input = () -> planner.openColumns(node.input(), output.columns(), demand.withoutFilters());
        return new Opened(
                Spool.keep(
                        input, output.types(), node.offset(), end, execution().workspace("the limit")),
                output);
    }

    @Override
    public Opened distinct(PlanNode.Distinct node) {
        return new GroupPlanner(planner, demand).distinct(node);
    }

    @Override
    public Opened setOp(PlanNode.SetOp node) {
        return new GroupPlanner(planner, demand).setOp(node);
    }

    @Override
    public Opened unnest(PlanNode.Unnest node) {
        Opened input = planner.open(node.input(), demand.plus(node.lists(), exprs()));
        List<Column> elements = node.schema()
                .subList(
                        node.schema().size() - node.lists().size(),
                        node.schema().size());
        return new Opened(
                input.flow().then(new UnnestStage(node.lists(), input.layout(), execution())),
                input.layout().append(elements));
    }

    @Override
    public Opened recursiveCte(PlanNode.RecursiveCte node) {
        boolean readsAll = planner.reads(node.step(), new Source.Working(node.binding(), true));
        Recursion.Rounds rounds = new Recursion.Rounds() {
            @Override
            public boolean readsAll() {
                return readsAll;
            }

            @Override
            public Flow anchor() {
                return planner.openWhole(node.anchor());
            }

            @Override
            public Flow step(List<Rows> working, Supplier<List<Rows>> recurring) {
                planner.beginRound(node.binding(), working, recurring);
                return planner.openWhole(node.step());
            }
        };
        return new Opened(Flow.of(() -> new Recursion(node, rounds, execution())), new Layout(node.schema()));
    }

    private Layout demanded(PlanNode node) {
        return new Layout(node.schema()).retain(demand.columns());
    }

    private Execution execution() {
        return planner.execution();
    }

    private ExprArena exprs() {
        return planner.arena().exprs();
    }
}
