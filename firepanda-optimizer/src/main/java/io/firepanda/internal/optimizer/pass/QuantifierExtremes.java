package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Compares with the least or the greatest value alone, for {@code < ANY}, {@code > ALL} and an EXISTS on one inequality.
 *
 * <p>Valid because some value is above {@code x} exactly if the greatest is. The values are grouped by whether they are NULL, so
 * the join still sees whether there is a NULL, and whether there is any row. Equalities become further keys of the grouping. Not with any other condition, which another row than
 * the greatest may be the one to pass.
 */
final class QuantifierExtremes extends Pass {
    /** The executor tests fewer rows as quickly as it would find their extreme. */
    private static final double MIN_ROWS = 8;

    /** With keys, grouping pays from this many rows to a key. */
    private static final double MIN_ROWS_PER_KEY = 3;

    /** With more keys than this for each row that asks, most extremes would be found for nothing. */
    private static final double MAX_KEYS_PER_QUESTION = 4;

    QuantifierExtremes(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::reduce);
    }

    private NodeId reduce(NodeId id) {
        if (!(arena.node(id) instanceof PlanNode.Join join) || join.kind().outputsRight()) {
            return id;
        }
        JoinSides sides = new JoinSides(arena, join.left(), join.right());
        List<BoundExpr.Comparison> keys = join.conditions().stream()
                .map(sides::key)
                .filter(Objects::nonNull)
                .toList();
        List<ExprId> tests = arena.expressions(join);
        List<ExprId> others =
                tests.stream().filter(test -> sides.key(test) == null).toList();
        BoundExpr.Comparison test =
                others.size() == 1 && tests.size() == keys.size() + 1 ? sides.across(others.get(0)) : null;
        if (test == null
                || test.op().holds(-1) == test.op().holds(1)
                || (join.comparison() != null && !others.contains(join.comparison()))
                || exprs.type(test.right()).isNested()
                || !context.areMovable(tests)
                || !pays(join, Lists.map(keys, BoundExpr.Comparison::right))) {
            return id;
        }
        NodeId extremes = extremes(join, keys, test);
        List<ExprId> columns = exprs.columns(arena.schema(extremes));
        List<ExprId> conditions = new ArrayList<>();
        keys.forEach(key -> conditions.add(exprs.compare(key.op(), key.left(), columns.get(conditions.size()))));
        ExprId reduced = exprs.compare(test.op(), test.left(), columns.get(columns.size() - 1));
        return arena.add(new PlanNode.Join(
                join.schema(),
                join.kind(),
                join.left(),
                extremes,
                join.comparison() == null ? Lists.concat(conditions, List.of(reduced)) : conditions,
                join.comparison() == null ? null : reduced,
                List.of()));
    }

    private boolean pays(PlanNode.Join join, List<ExprId> keys) {
        double rows = context.estimates().rows(join.right());
        if (keys.isEmpty() || rows < MIN_ROWS) {
            return rows >= MIN_ROWS;
        }
        double groups = context.estimates().groups(join.right(), keys);
        return rows >= MIN_ROWS_PER_KEY * groups
                && groups <= MAX_KEYS_PER_QUESTION * context.estimates().rows(join.left());
    }

    /** The keys of the right input, and last the extreme of each. */
    private NodeId extremes(PlanNode.Join join, List<BoundExpr.Comparison> keys, BoundExpr.Comparison test) {
        List<ExprId> grouped = new ArrayList<>(Lists.map(keys, BoundExpr.Comparison::right));
        List<Field> fields = new ArrayList<>(Lists.map(grouped, key -> new Field("key", exprs.type(key))));
        if (keys.isEmpty() || join.comparison() != null) {
            grouped.add(exprs.add(new BoundExpr.IsNull(test.right(), false)));
            fields.add(new Field("is_null", DataType.BOOLEAN));
        }
        String function = test.op().holds(-1) ? "max" : "min";
        DataType type = exprs.type(test.right());
        fields.add(new Field(function, type));
        return arena.add(new PlanNode.Aggregate(
                arena.newColumns(fields),
                join.right(),
                grouped,
                List.of(AggregateCall.plain(function, List.of(test.right()), type)),
                List.of()));
    }
}
