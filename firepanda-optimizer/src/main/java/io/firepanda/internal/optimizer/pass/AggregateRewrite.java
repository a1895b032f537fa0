package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.NullRule;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Moves work from the rows of an aggregate to its groups. A key that is a function of the other keys, as in
 * {@code GROUP BY ip, ip - 1}, is computed afterwards. Several {@code sum(x + c)} of one integer x become
 * {@code sum(x) + c * count(x)}. A call that skips NULLs takes the condition of a {@code CASE WHEN c THEN x END} as its FILTER.
 *
 * <p>Not for a function of a floating-point key, which can tell 0.0 from -0.0, nor for an addition that can overflow, whose error
 * would be lost.
 */
final class AggregateRewrite extends Pass {
    /** An argument {@code base + offset}. */
    private record Shifted(ExprId base, Value offset) {}

    AggregateRewrite(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(
                tree,
                id -> arena.node(id) instanceof PlanNode.Aggregate node
                                && node.groupingSets().isEmpty()
                        ? reduce(id, node)
                        : id);
    }

    private NodeId reduce(NodeId id, PlanNode.Aggregate node) {
        Map<ColumnId, ExprId> plainKeys = new HashMap<>();
        for (int index = 0; index < node.keys().size(); index++) {
            ColumnId column = exprs.columnId(node.keys().get(index));
            if (column != null && equalMeansSame(node.schema().get(index).type())) {
                plainKeys.putIfAbsent(column, exprs.column(node.schema().get(index)));
            }
        }
        List<Column> schema = new ArrayList<>();
        List<ExprId> keys = new ArrayList<>();
        List<ExprId> results = new ArrayList<>();
        for (ExprId key : node.keys()) {
            Column column = node.schema().get(results.size());
            // Without any plain key all would go, and then no input would give a row.
            if (!plainKeys.isEmpty()
                    && exprs.columnId(key) == null
                    && !exprs.isVolatile(key)
                    && plainKeys.keySet().containsAll(exprs.columnsUsed(key))) {
                results.add(exprs.substitute(key, plainKeys));
            } else {
                results.add(exprs.column(column));
                schema.add(column);
                keys.add(key);
            }
        }
        List<AggregateCall> calls = new ArrayList<>();
        Map<AggregateCall, ExprId> added = new HashMap<>();
        Function<AggregateCall, ExprId> resultOf = call -> added.computeIfAbsent(call, unused -> {
            calls.add(call);
            schema.add(arena.newColumn(call.function(), call.type()));
            return exprs.column(schema.get(schema.size() - 1));
        });
        List<ExprId> bases = node.calls().stream()
                .map(this::shifted)
                .filter(Objects::nonNull)
                .map(Shifted::base)
                .toList();
        for (AggregateCall call : node.calls()) {
            Column column = node.schema().get(results.size());
            Shifted shifted = shifted(call);
            if (shifted != null && Collections.frequency(bases, shifted.base()) > 1) {
                results.add(sumOf(shifted, resultOf));
            } else {
                results.add(exprs.column(column));
                schema.add(column);
                calls.add(filtered(call));
            }
        }
        if (schema.equals(node.schema())) {
            return calls.equals(node.calls())
                    ? id
                    : arena.add(new PlanNode.Aggregate(schema, node.input(), keys, calls, List.of()));
        }
        return arena.projection(
                arena.add(new PlanNode.Aggregate(schema, node.input(), keys, calls, List.of())),
                node.schema(),
                results);
    }

    /** The value is then computed for every row, so it must be there already. */
    private AggregateCall filtered(AggregateCall call) {
        if (call.arguments().size() != 1
                || call.filter() != null
                || call.distinct()
                || !call.order().isEmpty()
                || FunctionRegistry.builtIn().aggregate(call.function()).nullRule() != NullRule.STRICT
                || !(exprs.get(call.arguments().get(0)) instanceof BoundExpr.Case choice)
                || choice.arms().size() != 3) {
            return call;
        }
        ExprId condition = choice.arms().get(0);
        ExprId value = choice.arms().get(1);
        Value otherwise = exprs.constantValue(choice.arms().get(2));
        boolean isThere = exprs.columnId(value) != null || exprs.constantValue(value) != null;
        return otherwise != null && otherwise.isNull() && isThere && context.isMovable(condition)
                ? new AggregateCall(call.function(), List.of(value), call.type(), false, condition, List.of())
                : call;
    }

    private @Nullable Shifted shifted(AggregateCall call) {
        if (!call.function().equals("sum")
                || call.distinct()
                || call.filter() != null
                || !call.order().isEmpty()) {
            return null;
        }
        ExprId argument = call.arguments().get(0);
        if (!(exprs.get(argument) instanceof BoundExpr.Call addition)
                || !addition.function().equals("+")
                || addition.arguments().size() != 2
                || !addition.type().isInteger()
                || addition.type().equals(DataType.HUGEINT)
                || !context.isMovable(argument)) {
            return null;
        }
        Value offset = exprs.constantValue(addition.arguments().get(1));
        return offset == null || offset.isNull()
                ? null
                : new Shifted(addition.arguments().get(0), offset);
    }

    private ExprId sumOf(Shifted shifted, Function<AggregateCall, ExprId> resultOf) {
        DataType wide = DataType.HUGEINT;
        ExprId sum = resultOf.apply(AggregateCall.plain("sum", List.of(shifted.base()), wide));
        ExprId count = resultOf.apply(AggregateCall.plain("count", List.of(shifted.base()), DataType.BIGINT));
        ExprId offset = exprs.constant(Value.exact(wide, shifted.offset().unscaled()));
        ExprId shift = exprs.add(new BoundExpr.Call("*", List.of(exprs.cast(count, wide), offset), wide));
        return exprs.add(new BoundExpr.Call("+", List.of(sum, shift), wide));
    }
}
