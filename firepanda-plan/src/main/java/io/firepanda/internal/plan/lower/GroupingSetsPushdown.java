package io.firepanda.internal.plan.lower;

import io.firepanda.errors.UnsupportedFeatureException;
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
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Pushes a domain through grouping sets, by adding its columns to every set.
 *
 * <p>An empty set owes a row to each outer value, even one without input. So such a value is given one padding row,
 * which the calls skip, and the groups that it forms in the other sets are dropped afterwards.
 */
record GroupingSetsPushdown(PlanArena arena, Domain domain, PlanNode.Aggregate node) {
    DecorrelatedTree over(DecorrelatedTree input) {
        ExprArena exprs = arena.exprs();
        int keyCount = node.keys().size();
        if (keyCount + domain.outer().size() >= Long.SIZE) {
            throw new UnsupportedFeatureException(
                    "Grouping sets in a correlated subquery are limited to 63 keys and outer columns together");
        }
        Column present = arena.newColumn("present", DataType.BOOLEAN);
        NodeId marked = arena.extend(input.node(), List.of(present), List.of(exprs.constant(Value.TRUE)));
        DecorrelatedTree rows = domain.rows();
        NodeId padded = arena.join(JoinKind.LEFT, rows.node(), marked, domain.same(rows, input));

        Map<ColumnId, ExprId> outer = domain.valuesIn(rows);
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : node.calls()) {
            calls.add(onlyWhere(exprs.column(present), call.mapExpressions(expr -> exprs.substitute(expr, outer))));
        }
        calls.add(AggregateCall.plain("count", List.of(exprs.column(present)), DataType.BIGINT));
        List<Column> values = domain.newColumns();
        Column count = arena.newColumn("present_rows", DataType.BIGINT);
        Column mask = arena.newColumn("domain_mask", DataType.BIGINT);
        List<Column> schema = new ArrayList<>(node.schema());
        Column originalMask = schema.remove(schema.size() - 1);
        schema.addAll(keyCount, values);
        schema.addAll(List.of(count, mask));
        long domainBits = ((1L << values.size()) - 1) << keyCount;
        NodeId groups = arena.add(new PlanNode.Aggregate(
                schema,
                padded,
                Lists.concat(exprs.substitute(node.keys(), outer), exprs.columns(rows.domain())),
                calls,
                Lists.map(node.groupingSets(), set -> set | domainBits)));

        ExprId bits = exprs.constant(Value.bigint(domainBits));
        ExprId isDue = exprs.or(List.of(
                exprs.compare(CompareOp.EQUAL, exprs.column(mask), bits),
                exprs.compare(CompareOp.GREATER, exprs.column(count), exprs.constant(Value.bigint(0)))));
        ExprId ownBits = exprs.add(new BoundExpr.Call("-", List.of(exprs.column(mask), bits), DataType.BIGINT));
        return new DecorrelatedTree(
                arena.extend(arena.filter(groups, List.of(isDue)), List.of(originalMask), List.of(ownBits)), values);
    }

    private AggregateCall onlyWhere(ExprId condition, AggregateCall call) {
        ExprId filter = call.filter() == null ? condition : arena.exprs().and(List.of(condition, call.filter()));
        return new AggregateCall(call.function(), call.arguments(), call.type(), call.distinct(), filter, call.order());
    }
}
