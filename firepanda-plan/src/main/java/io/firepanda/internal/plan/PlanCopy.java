package io.firepanda.internal.plan;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Copies a plan into a new arena, numbering nodes, expressions, bindings and shared definitions in post-order.
 *
 * <p>Every node that defines columns gets a binding of its own, even for a column that only passes through, so no id is
 * defined twice in the copy. A join's comparisons between its two sides are written left side first.
 */
final class PlanCopy implements PlanNode.Visitor<PlanNode> {
    /** Defining this many columns again, in each projection of a long chain, is most of the work of optimizing it. */
    private static final int WIDE = 100;

    private final PlanArena from;
    private final PlanArena to;
    private final boolean keepLabels;
    private final boolean carriesColumns;
    private final Map<NodeId, NodeId> definitions = new HashMap<>();
    private final Map<Integer, Integer> recursions = new HashMap<>();
    private ColumnMap<Column> columns = new ColumnMap<>();

    /** While a shared definition is copied, the columns of its readers, innermost first. It may read them, and not change them. */
    private final Deque<ColumnMap<Column>> readers = new ArrayDeque<>();

    private PlanCopy(PlanArena from, PlanArena to, boolean keepLabels, boolean carriesColumns) {
        this.carriesColumns = carriesColumns;
        this.from = from;
        this.to = to;
        this.keepLabels = keepLabels;
    }

    static LogicalPlan of(LogicalPlan plan, boolean keepLabels) {
        return into(new PlanArena(), plan, keepLabels);
    }

    static LogicalPlan into(PlanArena arena, LogicalPlan plan, boolean keepLabels) {
        return new PlanCopy(plan.arena(), arena, keepLabels, false).copy(plan);
    }

    /** As {@link #of}, but a wide projection that only adds columns leaves its input's under their ids. */
    static LogicalPlan carrying(LogicalPlan plan) {
        return new PlanCopy(plan.arena(), new PlanArena(), true, true).copy(plan);
    }

    private LogicalPlan copy(LogicalPlan plan) {
        return new LogicalPlan(to, from.walk(() -> node(plan.root())), plan.names());
    }

    private NodeId node(NodeId id) {
        return to.add(from.node(id).accept(this));
    }

    @Override
    public PlanNode get(PlanNode.Get node) {
        Source source = node.source();
        if (source instanceof Source.Shared shared) {
            source = new Source.Shared(definition(shared.definition()));
        } else if (source instanceof Source.Working working) {
            source = new Source.Working(requireNonNull(recursions.get(working.binding())), working.recurring());
        }
        return new PlanNode.Get(define(node.schema()), source, node.columns(), expressions(node.filters()));
    }

    private NodeId definition(NodeId id) {
        NodeId copied = definitions.get(id);
        if (copied == null) {
            readers.push(columns);
            columns = new ColumnMap<>();
            copied = node(id);
            columns = readers.pop();
            definitions.put(id, copied);
        }
        return copied;
    }

    @Override
    public PlanNode tableFunction(PlanNode.TableFunction node) {
        List<ExprId> arguments = expressions(node.arguments());
        return new PlanNode.TableFunction(define(node.schema()), node.function(), arguments);
    }

    @Override
    public PlanNode values(PlanNode.Values node) {
        List<List<ExprId>> rows = Lists.map(node.rows(), this::expressions);
        return new PlanNode.Values(define(node.schema()), rows);
    }

    @Override
    public PlanNode projection(PlanNode.Projection node) {
        NodeId input = node(node.input());
        List<Column> below = from.schema(node.input());
        if (carriesColumns && below.size() > WIDE && extendsInput(node, below)) {
            List<ExprId> added = expressions(
                    node.expressions().subList(below.size(), node.expressions().size()));
            return new PlanNode.Projection(
                    extend(input, node), input, Lists.concat(to.exprs().columns(to.schema(input)), added));
        }
        List<ExprId> expressions = expressions(node.expressions());
        return new PlanNode.Projection(define(node.schema()), input, expressions);
    }

    private boolean extendsInput(PlanNode.Projection node, List<Column> below) {
        return node.schema().size() > below.size()
                && node.schema().subList(0, below.size()).equals(below)
                && IntStream.range(0, below.size())
                        .allMatch(index -> below.get(index)
                                .id()
                                .equals(from.exprs().columnId(node.expressions().get(index))));
    }

    @Override
    public PlanNode filter(PlanNode.Filter node) {
        NodeId input = node(node.input());
        return new PlanNode.Filter(to.schema(input), input, expressions(node.conjuncts()));
    }

    @Override
    public PlanNode aggregate(PlanNode.Aggregate node) {
        NodeId input = node(node.input());
        List<ExprId> keys = expressions(node.keys());
        List<AggregateCall> calls = Lists.map(node.calls(), call -> call.mapExpressions(this::expression));
        return new PlanNode.Aggregate(define(node.schema()), input, keys, calls, node.groupingSets());
    }

    @Override
    public PlanNode window(PlanNode.Window node) {
        NodeId input = node(node.input());
        List<WindowCall> calls = Lists.map(node.calls(), call -> call.mapExpressions(this::expression));
        return new PlanNode.Window(extend(input, node), input, calls, node.limit());
    }

    @Override
    public PlanNode join(PlanNode.Join node) {
        NodeId left = node(node.left());
        NodeId right = node(node.right());
        List<ExprId> conditions = List.of();
        if (!node.conditions().isEmpty()) {
            JoinSides sides = new JoinSides(from, node.left(), node.right());
            conditions = Lists.map(node.conditions(), condition -> condition(condition, sides));
        }
        ExprId comparison = node.comparison() == null ? null : expression(node.comparison());
        List<ColumnId> outer = node.outerColumns().stream()
                .map(id -> column(id).id())
                .distinct()
                .sorted()
                .toList();
        List<Column> schema =
                node.kind() == JoinKind.MARK ? extend(left, node) : to.joinSchema(node.kind(), left, right, null);
        return new PlanNode.Join(schema, node.kind(), left, right, conditions, comparison, outer);
    }

    private ExprId condition(ExprId condition, JoinSides sides) {
        BoundExpr.Comparison across = sides.across(condition);
        return across == null ? expression(condition) : expression(across);
    }

    @Override
    public PlanNode order(PlanNode.Order node) {
        NodeId input = node(node.input());
        return new PlanNode.Order(to.schema(input), input, SortKey.map(node.keys(), this::expression), node.limit());
    }

    @Override
    public PlanNode limit(PlanNode.Limit node) {
        NodeId input = node(node.input());
        return new PlanNode.Limit(to.schema(input), input, node.limit(), node.offset());
    }

    @Override
    public PlanNode distinct(PlanNode.Distinct node) {
        NodeId input = node(node.input());
        return new PlanNode.Distinct(
                to.schema(input), input, expressions(node.keys()), SortKey.map(node.order(), this::expression));
    }

    @Override
    public PlanNode setOp(PlanNode.SetOp node) {
        List<NodeId> inputs = Lists.map(node.inputs(), this::node);
        return new PlanNode.SetOp(define(node.schema()), node.kind(), node.all(), inputs);
    }

    @Override
    public PlanNode unnest(PlanNode.Unnest node) {
        NodeId input = node(node.input());
        List<ExprId> lists = expressions(node.lists());
        return new PlanNode.Unnest(extend(input, node), input, lists);
    }

    @Override
    public PlanNode recursiveCte(PlanNode.RecursiveCte node) {
        NodeId anchor = node(node.anchor());
        int binding = to.newBinding();
        recursions.put(node.binding(), binding);
        NodeId step = node(node.step());
        return new PlanNode.RecursiveCte(define(node.schema()), binding, anchor, step, node.distinct(), node.keys());
    }

    /** The columns of a copied first input, and then new ones for those that the node adds. */
    private List<Column> extend(NodeId input, PlanNode node) {
        List<Column> passed = to.schema(input);
        return Lists.concat(
                passed,
                define(node.schema().subList(passed.size(), node.schema().size())));
    }

    private List<Column> define(List<Column> originals) {
        int binding = to.newBinding();
        List<Column> copies = new ArrayList<>(originals.size());
        for (Column original : originals) {
            Column copy = new Column(
                    new ColumnId(binding, copies.size()), keepLabels ? original.label() : "", original.type());
            copies.add(copy);
            columns.put(original.id(), copy);
        }
        return List.copyOf(copies);
    }

    private Column column(ColumnId id) {
        Column own = columns.get(id);
        return own != null
                ? own
                : readers.stream()
                        .map(outer -> outer.get(id))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException("Column " + id + " is not in scope"));
    }

    private List<ExprId> expressions(List<ExprId> ids) {
        return Lists.map(ids, this::expression);
    }

    private ExprId expression(ExprId id) {
        return expression(from.exprs().get(id));
    }

    private ExprId expression(BoundExpr expr) {
        if (expr instanceof BoundExpr.ColumnRef ref) {
            return to.exprs().column(column(ref.column()));
        }
        if (expr instanceof BoundExpr.Lambda lambda) {
            List<Column> parameters = define(lambda.parameters());
            return to.exprs().add(new BoundExpr.Lambda(parameters, expression(lambda.body()), lambda.type()));
        }
        return to.exprs().add(expr.withChildren(expressions(expr.children())));
    }
}
