package io.firepanda.internal.plan.lower;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Pushes a dependent join with a domain down through a subquery, until what is below it is uncorrelated and it becomes
 * a cross join. Every operator on the way carries the domain's columns, and keeps the rows of different values apart.
 */
final class DomainPushdown implements PlanNode.Visitor<DecorrelatedTree> {
    private final Decorrelation decorrelation;
    private final Correlations correlations;
    private final PlanArena arena;
    private final ExprArena exprs;
    private final Domain domain;
    private final Map<NodeId, NodeId> definitions = new HashMap<>();

    DomainPushdown(Decorrelation decorrelation, Domain domain) {
        this.decorrelation = decorrelation;
        this.correlations = decorrelation.correlations();
        this.arena = decorrelation.arena();
        this.exprs = arena.exprs();
        this.domain = domain;
    }

    DecorrelatedTree push(NodeId id) {
        if (correlations.isCorrelated(id) || isOrdered(id)) {
            return arena.node(id).accept(this);
        }
        DecorrelatedTree rows = domain.rows();
        return rows.with(arena.join(JoinKind.INNER, decorrelation.rewrite(id), rows.node(), List.of()));
    }

    /** Whether a subtree ends in a sort, whose order a join with the domain would lose. */
    private boolean isOrdered(NodeId id) {
        PlanNode node = arena.node(id);
        return (node instanceof PlanNode.Order order && order.limit() == PlanNode.NO_LIMIT)
                || ((node instanceof PlanNode.Projection || node instanceof PlanNode.Filter)
                        && isOrdered(node.inputs().get(0)));
    }

    @Override
    public DecorrelatedTree get(PlanNode.Get node) {
        if (!node.filters().isEmpty()) {
            NodeId bare = arena.add(new PlanNode.Get(node.schema(), node.source(), node.columns(), List.of()));
            return push(arena.filter(bare, node.filters()));
        }
        if (node.source() instanceof Source.Working working) {
            return working(node, working);
        }
        NodeId original = ((Source.Shared) node.source()).definition();
        NodeId definition = definitions.get(original);
        if (definition == null) {
            definition = positional(original);
            definitions.put(original, definition);
        }
        return widen(node, new Source.Shared(definition), arena.schema(original).size(), domain.newColumns());
    }

    /** The working table holds the values of the recursion's domain. A subquery within the step may have a wider one. */
    private DecorrelatedTree working(PlanNode.Get node, Source.Working working) {
        Correlations.Widened recursion = correlations.widened(working);
        Source source = new Source.Working(recursion.binding(), working.recurring());
        if (recursion.outer().equals(domain.outer())) {
            return widen(node, source, recursion.width(), domain.newColumns());
        }
        DecorrelatedTree rows = domain.rows();
        List<Column> held = Lists.map(
                recursion.outer(), id -> rows.domain().get(domain.outer().indexOf(id)));
        DecorrelatedTree table = widen(node, source, recursion.width(), arena.newColumnsLike(held));
        List<ExprId> same = exprs.notDistinct(exprs.columns(table.domain()), exprs.columns(held));
        return rows.with(arena.join(JoinKind.INNER, table.node(), rows.node(), same));
    }

    private DecorrelatedTree widen(PlanNode.Get node, Source source, int width, List<Column> added) {
        PlanNode wider = new PlanNode.Get(
                Lists.concat(node.schema(), added),
                source,
                Lists.concat(node.columns(), positions(width, added.size())),
                List.of());
        return new DecorrelatedTree(arena.add(wider), added);
    }

    @Override
    public DecorrelatedTree tableFunction(PlanNode.TableFunction node) {
        DecorrelatedTree rows = domain.rows();
        return rows.with(
                decorrelation.unnest(rows.node(), node.schema(), bind(List.of(decorrelation.listOf(node)), rows)));
    }

    @Override
    public DecorrelatedTree values(PlanNode.Values node) {
        List<NodeId> branches = new ArrayList<>();
        List<Column> values = domain.newColumns();
        List<Column> schema = Lists.concat(node.schema(), values);
        for (List<ExprId> row : node.rows()) {
            DecorrelatedTree rows = domain.rows();
            branches.add(arena.projection(
                    rows.node(),
                    node.rows().size() == 1 ? schema : arena.newColumnsLike(schema),
                    Lists.concat(bind(row, rows), exprs.columns(rows.domain()))));
        }
        return new DecorrelatedTree(
                branches.size() == 1
                        ? branches.get(0)
                        : arena.add(new PlanNode.SetOp(schema, SetOpKind.UNION, true, branches)),
                values);
    }

    @Override
    public DecorrelatedTree projection(PlanNode.Projection node) {
        DecorrelatedTree input = push(node.input());
        return input.with(arena.extend(input.node(), node.schema(), bind(node.expressions(), input)));
    }

    @Override
    public DecorrelatedTree filter(PlanNode.Filter node) {
        DecorrelatedTree input = push(node.input());
        return input.with(arena.filter(input.node(), bind(node.conjuncts(), input)));
    }

    @Override
    public DecorrelatedTree aggregate(PlanNode.Aggregate node) {
        if (!node.groupingSets().isEmpty()) {
            return new GroupingSetsPushdown(arena, domain, node).over(aggregateInput(node));
        }
        if (!node.isUngrouped()) {
            return pushGroups(node);
        }
        EmptyGroups empty = new EmptyGroups(arena, node);
        DecorrelatedTree groups = pushGroups(empty.renamed());
        DecorrelatedTree rows = domain.rows();
        return rows.with(empty.restore(rows.node(), groups.node(), domain.same(rows, groups)));
    }

    /** Pushes through an aggregate, which then gives no row for a value without input, even if it had no keys. */
    DecorrelatedTree pushGroups(PlanNode.Aggregate node) {
        DecorrelatedTree input = aggregateInput(node);
        List<Column> values = domain.newColumns();
        PlanNode grouped = new PlanNode.Aggregate(
                Lists.concat(values, node.schema()),
                input.node(),
                Lists.concat(exprs.columns(input.domain()), bind(node.keys(), input)),
                Lists.map(node.calls(), call -> call.mapExpressions(binder(input))),
                List.of());
        return new DecorrelatedTree(arena.add(grouped), values);
    }

    private DecorrelatedTree aggregateInput(PlanNode.Aggregate node) {
        DecorrelatedTree input = push(node.input());
        return node.isOrderSensitive() ? sorted(input) : input;
    }

    @Override
    public DecorrelatedTree window(PlanNode.Window node) {
        DecorrelatedTree input = sorted(push(node.input()));
        List<WindowCall> calls = Lists.map(node.calls(), original -> {
            WindowCall call = original.mapExpressions(binder(input));
            List<ExprId> partition = Lists.concat(exprs.columns(input.domain()), call.partition());
            return new WindowCall(call.call(), call.ignoreNulls(), partition, call.order(), call.frame());
        });
        return input.with(arena.add(new PlanNode.Window(extended(input, node), input.node(), calls, node.limit())));
    }

    @Override
    public DecorrelatedTree join(PlanNode.Join node) {
        if (!node.outerColumns().isEmpty()) {
            DecorrelatedTree left = push(node.left());
            return left.with(decorrelation.flatten(node, left.node(), domain.valuesIn(left)));
        }
        JoinKind kind = node.kind();
        boolean leftIsCorrelated = correlations.isCorrelated(node.left());
        boolean rightIsCorrelated = correlations.isCorrelated(node.right());
        // A side whose rows come out without a match needs the domain, whether or not it reads it.
        boolean rightLeads = kind.padsLeft()
                || !kind.outputsLeft()
                || (kind == JoinKind.INNER && rightIsCorrelated && !leftIsCorrelated);
        DecorrelatedTree left = leftIsCorrelated || !rightLeads || kind == JoinKind.FULL ? push(node.left()) : null;
        DecorrelatedTree right = rightIsCorrelated || rightLeads ? push(node.right()) : null;
        DecorrelatedTree lead = requireNonNull(rightLeads ? right : left);
        NodeId joined = arena.mapExpressions(
                arena.rejoin(
                        node,
                        left == null ? decorrelation.rewrite(node.left()) : left.node(),
                        right == null ? decorrelation.rewrite(node.right()) : right.node(),
                        Lists.concat(
                                left == null || right == null ? List.of() : domain.same(left, right),
                                node.conditions())),
                binder(lead));
        return kind == JoinKind.FULL ? eitherSide(joined, requireNonNull(left), lead) : lead.with(joined);
    }

    private DecorrelatedTree eitherSide(NodeId fullJoin, DecorrelatedTree left, DecorrelatedTree right) {
        List<Column> values = domain.newColumns();
        List<ExprId> either = new ArrayList<>();
        for (int index = 0; index < values.size(); index++) {
            List<Column> sides =
                    List.of(left.domain().get(index), right.domain().get(index));
            either.add(exprs.add(new BoundExpr.Coalesce(
                    exprs.columns(sides), values.get(index).type())));
        }
        return new DecorrelatedTree(arena.extend(fullJoin, values, either), values);
    }

    @Override
    public DecorrelatedTree order(PlanNode.Order node) {
        DecorrelatedTree input = push(node.input());
        List<Column> columns = new ArrayList<>();
        List<ExprId> values = new ArrayList<>();
        List<SortKey> keys = SortKey.map(SortKey.map(node.keys(), binder(input)), key -> {
            if (exprs.columnId(key) != null) {
                return key;
            }
            Column column = arena.newColumn("sort_key", exprs.type(key));
            columns.add(column);
            values.add(key);
            return exprs.column(column);
        });
        NodeId keyed = arena.extend(input.node(), columns, values);
        return slice(new DecorrelatedTree(keyed, input.domain(), Lists.concat(keys, input.order())), node.limit(), 0);
    }

    @Override
    public DecorrelatedTree limit(PlanNode.Limit node) {
        return slice(push(node.input()), node.limit(), node.offset());
    }

    /** A limit for each outer value, as a filter on a partitioned row number. */
    private DecorrelatedTree slice(DecorrelatedTree input, long limit, long offset) {
        boolean hasEnd = limit != PlanNode.NO_LIMIT && limit <= Long.MAX_VALUE - offset;
        if (!hasEnd && offset == 0) {
            return input;
        }
        Column number = arena.newColumn("row_number", DataType.BIGINT);
        WindowCall call = new WindowCall(
                AggregateCall.plain("row_number", List.of(), DataType.BIGINT),
                false,
                exprs.columns(input.domain()),
                input.order(),
                WindowFrame.DEFAULT);
        NodeId numbered = arena.add(new PlanNode.Window(
                Lists.concat(arena.schema(input.node()), List.of(number)), input.node(), List.of(call)));
        List<ExprId> bounds = new ArrayList<>();
        if (offset > 0) {
            bounds.add(exprs.compare(CompareOp.GREATER, exprs.column(number), exprs.constant(Value.bigint(offset))));
        }
        if (hasEnd) {
            ExprId end = exprs.constant(Value.bigint(offset + limit));
            bounds.add(exprs.compare(CompareOp.LESS_OR_EQUAL, exprs.column(number), end));
        }
        return input.with(arena.filter(numbered, bounds));
    }

    @Override
    public DecorrelatedTree distinct(PlanNode.Distinct node) {
        DecorrelatedTree input = push(node.input());
        return input.with(arena.add(new PlanNode.Distinct(
                arena.schema(input.node()),
                input.node(),
                Lists.concat(exprs.columns(input.domain()), bind(node.keys(), input)),
                Lists.concat(SortKey.map(node.order(), binder(input)), input.order()))));
    }

    @Override
    public DecorrelatedTree setOp(PlanNode.SetOp node) {
        List<Column> values = domain.newColumns();
        List<NodeId> inputs = Lists.map(node.inputs(), this::positional);
        return new DecorrelatedTree(
                arena.add(new PlanNode.SetOp(Lists.concat(node.schema(), values), node.kind(), node.all(), inputs)),
                values);
    }

    @Override
    public DecorrelatedTree unnest(PlanNode.Unnest node) {
        DecorrelatedTree input = push(node.input());
        return input.with(
                arena.add(new PlanNode.Unnest(extended(input, node), input.node(), bind(node.lists(), input))));
    }

    @Override
    public DecorrelatedTree recursiveCte(PlanNode.RecursiveCte node) {
        int width = node.schema().size();
        Correlations.Widened widened = new Correlations.Widened(arena.newBinding(), width, domain.outer());
        NodeId anchor = positional(node.anchor());
        DecorrelatedTree step = correlations.inStep(node.binding(), widened, () -> push(node.step()));
        // A step may give rows from none, but must not run for a value whose own recursion has ended.
        Source working = new Source.Working(widened.binding(), false);
        DecorrelatedTree running =
                widen(new PlanNode.Get(List.of(), working, List.of(), List.of()), working, width, domain.newColumns());
        NodeId live = arena.join(JoinKind.SEMI, step.node(), running.node(), domain.same(step, running));
        List<Column> values = domain.newColumns();
        PlanNode recursion = new PlanNode.RecursiveCte(
                Lists.concat(node.schema(), values),
                widened.binding(),
                anchor,
                arena.select(live, Lists.concat(arena.schema(node.step()), step.domain())),
                node.distinct(),
                node.keys().isEmpty() ? List.of() : Lists.concat(node.keys(), positions(width, values.size())));
        return new DecorrelatedTree(arena.add(recursion), values);
    }

    /** For a reader by position: the original columns in order, and then the domain's. */
    private NodeId positional(NodeId id) {
        DecorrelatedTree pushed = push(id);
        return arena.select(pushed.node(), Lists.concat(arena.schema(id), pushed.domain()));
    }

    private DecorrelatedTree sorted(DecorrelatedTree input) {
        return input.order().isEmpty()
                ? input
                : input.with(arena.add(new PlanNode.Order(
                        arena.schema(input.node()), input.node(), input.order(), PlanNode.NO_LIMIT)));
    }

    /** The pushed input's columns, and then those that the node adds to its own input's. */
    private List<Column> extended(DecorrelatedTree input, PlanNode node) {
        List<Column> schema = node.schema();
        int passed = arena.schema(node.inputs().get(0)).size();
        return Lists.concat(arena.schema(input.node()), schema.subList(passed, schema.size()));
    }

    private List<ExprId> bind(List<ExprId> expressions, DecorrelatedTree input) {
        return exprs.substitute(expressions, domain.valuesIn(input));
    }

    private UnaryOperator<ExprId> binder(DecorrelatedTree input) {
        Map<ColumnId, ExprId> values = domain.valuesIn(input);
        return expression -> exprs.substitute(expression, values);
    }

    private static List<Integer> positions(int first, int count) {
        return IntStream.range(first, first + count).boxed().toList();
    }
}
