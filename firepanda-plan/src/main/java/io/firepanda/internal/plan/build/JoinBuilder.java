package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.build.Namespace.Entry;
import io.firepanda.internal.plan.build.Namespace.Reach;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Relation.Match;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds one join of a FROM clause. */
final class JoinBuilder {
    private final Context context;
    private final ExprArena exprs;
    private final JoinKind kind;
    private final Match match;
    private final BoundRelation left;
    private final BoundRelation right;
    private final @Nullable AsOfJoin asOf;

    JoinBuilder(Context context, Relation.Join join, BoundRelation left, BoundRelation right) {
        boolean nearest = join.match() instanceof Match.Nearest;
        this.context = context;
        this.exprs = context.exprs;
        this.kind = join.kind();
        this.match = join.match() instanceof Match.Nearest wrapped ? wrapped.among() : join.match();
        this.left = left;
        if ((kind.padsLeft() || nearest) && context.reads(context.freeColumns(right.node()), left.node())) {
            throw new BindingException(
                    "The right side of a RIGHT, FULL, ASOF or POSITIONAL join cannot read the left's columns");
        }
        this.asOf = nearest ? new AsOfJoin(context, kind, right) : null;
        this.right = asOf == null ? right : asOf.right();
    }

    BoundRelation build(Scope outer) {
        if (match instanceof Match.Using using) {
            return using(using.columns());
        } else if (match instanceof Match.Natural) {
            return using(sharedNames());
        }
        Namespace both = left.names().plus(right.names());
        NodeId node = match instanceof Match.On on
                ? on(on.condition(), outer.enter(new QueryBlock(context, both), Clause.JOIN))
                : match instanceof Match.ByPosition ? byPosition() : join(left.node(), right.node(), List.of());
        return new BoundRelation(node, kind.outputsRight() ? both : left.names());
    }

    private NodeId join(NodeId leftInput, NodeId rightInput, List<ExprId> conditions) {
        return asOf == null
                ? context.join(kind, leftInput, rightInput, conditions, null, null)
                : asOf.join(leftInput, rightInput, conditions);
    }

    /** A subquery in the condition is joined to the one side that it reads. If it reads both, it has to wait for the pairs. */
    private NodeId on(Unbound written, Scope scope) {
        QueryBlock block = scope.block();
        ExprId condition = new ExpressionBinder(context, scope).condition(written);
        OperatorStack leftSide = new OperatorStack(context, block, left.node());
        OperatorStack rightSide = new OperatorStack(context, block, right.node());
        for (ColumnId column : exprs.columnsUsed(condition)) {
            Set<ColumnId> reached = new HashSet<>();
            block.subqueries.reach(column, reached);
            if (!context.reads(reached, right.node())) {
                leftSide.supply(column);
            } else if (!context.reads(reached, left.node())) {
                rightSide.supply(column);
            }
        }
        List<ExprId> conjuncts = exprs.conjuncts(condition).stream()
                .filter(conjunct -> !Value.TRUE.equals(exprs.constantValue(conjunct)))
                .toList();
        List<ExprId> waiting = conjuncts.stream()
                .filter(conjunct -> block.subqueries.makesAny(exprs.columnsUsed(conjunct)))
                .toList();
        if (waiting.isEmpty()) {
            return join(leftSide.top(), rightSide.top(), conjuncts);
        } else if (kind == JoinKind.INNER && asOf == null) {
            OperatorStack pairs = new OperatorStack(
                    context,
                    block,
                    join(
                            leftSide.top(),
                            rightSide.top(),
                            conjuncts.stream()
                                    .filter(conjunct -> !waiting.contains(conjunct))
                                    .toList()));
            pairs.filter(exprs.and(waiting));
            return pairs.top();
        } else if (kind == JoinKind.FULL || asOf != null) {
            throw new UnsupportedFeatureException(
                    "A subquery that reads both sides of a FULL or ASOF join is not supported");
        }
        // The side whose rows are all kept becomes the outer query of a lateral join.
        OperatorStack kept = kind == JoinKind.RIGHT ? rightSide : leftSide;
        OperatorStack matches = kind == JoinKind.RIGHT ? leftSide : rightSide;
        matches.filter(condition);
        return context.join(
                kind == JoinKind.RIGHT ? JoinKind.LEFT : kind, kept.top(), matches.top(), List.of(), null, null);
    }

    private List<String> sharedNames() {
        List<String> shared = left.names().star().stream()
                .map(Entry::name)
                .filter(name -> right.names().find(name) != null)
                .toList();
        if (shared.isEmpty()) {
            throw new BindingException("The sides of a NATURAL join have no column name in common");
        }
        return shared;
    }

    /** Each pair of columns comes out once, in the left one's place. Under ASOF the last pair is the inequality. */
    private BoundRelation using(List<String> written) {
        List<String> names = written.stream().map(Identifiers::fold).distinct().toList();
        List<Entry> entries = new ArrayList<>(left.names().plus(right.names()).entries());
        List<ExprId> conditions = new ArrayList<>();
        for (String name : names) {
            Entry first = column(left, name, "left");
            Entry second = column(right, name, "right");
            if (first.isOf(second.table())) {
                throw new BindingException(
                        "Both sides of the join are named " + Identifiers.quote(first.table()) + ": give one an alias");
            }
            CompareOp op = asOf != null && conditions.size() == names.size() - 1
                    ? CompareOp.GREATER_OR_EQUAL
                    : CompareOp.EQUAL;
            conditions.add(context.operations.compare(op, first.operand(), second.operand()));
            Predicate<Entry> isSide = entry ->
                    entry.equals(first) || entry.equals(second) || entry.isSideOf(first) || entry.isSideOf(second);
            ExprId value = kind == JoinKind.FULL
                    ? either(first, second, entries.stream().filter(isSide).toList())
                    : kind == JoinKind.RIGHT ? second.value() : first.value();
            Entry merged = new Entry("using " + context.arena.newBinding(), first.name(), value, Reach.MERGED);
            entries.add(entries.indexOf(first), merged);
            entries.removeIf(entry -> entry.reach() == Reach.MERGED && isSide.test(entry));
            entries.replaceAll(entry -> isSide.test(entry) ? entry.asSideOf(merged) : entry);
        }
        return new BoundRelation(
                join(left.node(), right.node(), conditions),
                kind.outputsRight() ? new Namespace(entries) : left.names());
    }

    /** The column of a FULL join, in a type that also holds the sides of the earlier joins on it. */
    private ExprId either(Entry first, Entry second, List<Entry> sides) {
        ExprId value = context.operations.coalesce(List.of(first.operand(), second.operand()));
        DataType type = Coercion.commonType(
                context.operations.describe(sides.stream().map(Entry::operand).toList()));
        return type == null ? value : context.operations.cast(value, type);
    }

    private static Entry column(BoundRelation side, String name, String which) {
        Entry column = side.names().find(name);
        if (column == null) {
            throw new BindingException("The " + which + " side of the join has no column named "
                    + Identifiers.quote(name) + "."
                    + Identifiers.suggestion(
                            name, side.names().star().stream().map(Entry::name).toList()));
        }
        return column;
    }

    private NodeId byPosition() {
        Column first = context.arena.newColumn("position", DataType.BIGINT);
        Column second = context.arena.newColumn("position", DataType.BIGINT);
        List<ExprId> positions = exprs.columns(List.of(first, second));
        NodeId joined = join(
                context.overAllRows(left.node(), "row_number", first),
                context.overAllRows(right.node(), "row_number", second),
                List.of(exprs.compare(CompareOp.EQUAL, positions.get(0), positions.get(1))));
        return context.order(
                joined,
                List.of(new SortKey(exprs.add(new BoundExpr.Coalesce(positions, DataType.BIGINT)), false, false)));
    }
}
