package io.firepanda.internal.optimizer.pass;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.optimizer.analysis.Estimates;
import io.firepanda.internal.optimizer.analysis.Nulls;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.NullRule;
import io.firepanda.internal.plan.function.Signature;
import io.firepanda.internal.plan.function.ValueRange;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates one input of a join by its keys before the join, and combines the partial results after it (Yan and
 * Larson, "Eager Aggregation and Lazy Aggregation").
 *
 * <p>Valid when the calls read only that input: rows with the same keys have the same matches, so one row can stand for
 * them all. A call's FILTER, or the test of a CASE around its argument, may read the other input, and is then made after the join.
 * Done only where it shrinks the input severalfold, and the join would not have dropped those rows anyway.
 */
final class EagerAggregation extends Pass {
    private static final double MIN_REDUCTION = 4;
    private static final double MIN_SURVIVING_FRACTION = 0.5;

    /**
     * A call as one on a single input, and a test of the joined rows.
     *
     * @param otherwise what a row that fails the test adds: NULL, or zero to a sum
     */
    private record Split(AggregateCall partial, ExprId test, Value otherwise) {}

    EagerAggregation(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, id -> {
            if (!(arena.node(id) instanceof PlanNode.Aggregate node)
                    || !node.groupingSets().isEmpty()
                    || !(arena.node(node.input()) instanceof PlanNode.Join join)
                    || (join.kind() != JoinKind.INNER && join.kind() != JoinKind.LEFT)) {
                return id;
            }
            NodeId eager = aggregateFirst(node, join, join.right());
            eager = eager != null ? eager : aggregateFirst(node, join, join.left());
            return eager != null ? eager : id;
        });
    }

    private @Nullable NodeId aggregateFirst(PlanNode.Aggregate node, PlanNode.Join join, NodeId side) {
        Set<ColumnId> columns = arena.columnIds(side);
        boolean isRight = side.equals(join.right());
        boolean isPadded = isRight && join.kind().padsRight();
        List<Split> splits = Lists.map(node.calls(), call -> split(call, columns));
        List<AggregateCall> calls =
                splits.stream().map(Split::partial).distinct().toList();
        List<ExprId> others =
                Lists.concat(Lists.concat(join.conditions(), node.keys()), Lists.map(splits, Split::test));
        if (!calls.stream().allMatch(call -> canSplit(call, columns, isPadded))
                || others.stream().anyMatch(exprs::isVolatile)) {
            return null;
        }
        Set<ColumnId> read = new HashSet<>();
        others.forEach(expression -> exprs.collectColumns(expression, read));
        List<Column> keys = arena.schema(side).stream()
                .filter(column -> read.contains(column.id()))
                .toList();
        Estimates estimates = context.estimates();
        if (keys.isEmpty()
                || !keys.stream().allMatch(key -> isIdentifiedByEquality(key.type()))
                || estimates.rows(node.input()) < MIN_SURVIVING_FRACTION * estimates.rows(side)
                || estimates.groups(side, exprs.columns(keys)) * MIN_REDUCTION > estimates.rows(side)) {
            return null;
        }
        List<Column> groupKeys = arena.newColumnsLike(keys);
        List<Column> partials = arena.newColumns(Lists.map(calls, call -> new Field("partial", call.type())));
        NodeId grouped = arena.add(
                new PlanNode.Aggregate(Lists.concat(groupKeys, partials), side, exprs.columns(keys), calls, List.of()));
        Map<ColumnId, ExprId> renames = definitions(keys, exprs.columns(groupKeys));
        NodeId joined = arena.rejoin(
                join,
                isRight ? join.left() : grouped,
                isRight ? grouped : join.right(),
                exprs.substitute(join.conditions(), renames));
        List<ExprId> shares = Lists.map(
                splits,
                split -> share(
                        split,
                        partials.get(calls.indexOf(split.partial)),
                        exprs.substitute(split.test, renames),
                        isPadded));
        return combine(node, joined, exprs.substitute(node.keys(), renames), shares);
    }

    private Split split(AggregateCall call, Set<ColumnId> side) {
        Value nothing = Value.nullOf(call.type());
        if (call.filter() != null) {
            return new Split(
                    new AggregateCall(
                            call.function(), call.arguments(), call.type(), call.distinct(), null, call.order()),
                    call.filter(),
                    nothing);
        } else if (call.arguments().size() == 1
                && function(call).nullRule() == NullRule.STRICT
                && exprs.get(call.arguments().get(0)) instanceof BoundExpr.Case choice
                && choice.arms().size() == 3
                && !side.containsAll(exprs.columnsUsed(choice.arms().get(0)))) {
            Value otherwise = exprs.constantValue(choice.arms().get(2));
            AggregateCall partial = call.withArguments(choice.arms().subList(1, 2));
            if (otherwise != null && otherwise.isNull()) {
                return new Split(partial, choice.arms().get(0), nothing);
            } else if (otherwise != null
                    && call.function().equals("sum")
                    && Long.valueOf(0).equals(otherwise.payload())) {
                return new Split(partial, choice.arms().get(0), Value.exact(call.type(), BigInteger.ZERO));
            }
        }
        return new Split(call, exprs.constant(Value.TRUE), nothing);
    }

    /** What a joined row adds to a call's result. A row of padding counts once for {@code count(*)}. */
    private ExprId share(Split split, Column partial, ExprId test, boolean isPadded) {
        ExprId value = isPadded && split.partial.arguments().isEmpty()
                ? orElse(exprs.column(partial), Value.bigint(1))
                : exprs.column(partial);
        return Value.TRUE.equals(exprs.constantValue(test))
                ? value
                : exprs.add(new BoundExpr.Case(List.of(test, value, exprs.constant(split.otherwise)), partial.type()));
    }

    /** One row stands for all with equal keys, so no expression may be able to tell those apart, as 0.0 from -0.0. */
    private static boolean isIdentifiedByEquality(DataType type) {
        return ValueRange.of(type) != null
                || type.kind() == DataType.Kind.ENUM
                || List.of(DataType.VARCHAR, DataType.UUID, DataType.BOOLEAN).contains(type);
    }

    /** On a padded side, a call must skip the padding rows, since the partial results will not have seen them. */
    private boolean canSplit(AggregateCall call, Set<ColumnId> side, boolean isPadded) {
        return function(call).combiner() != null
                && !call.distinct()
                && call.order().isEmpty()
                && call.arguments().size() <= 1
                && call.arguments().stream()
                        .allMatch(argument -> side.containsAll(exprs.columnsUsed(argument))
                                && context.isMovable(argument)
                                && cannotOverflow(argument)
                                && (!isPadded || new Nulls(arena).isNull(argument, side)));
    }

    /** The groups without a match are summed too, so no sum may be able to raise: none of 64-bit values can. */
    private boolean cannotOverflow(ExprId argument) {
        ValueRange range = context.lineage().errors().range(argument);
        return range == null
                ? !exprs.type(argument).equals(DataType.INTERVAL)
                : requireNonNull(ValueRange.of(DataType.BIGINT)).contains(range);
    }

    private NodeId combine(PlanNode.Aggregate node, NodeId joined, List<ExprId> keys, List<ExprId> shares) {
        List<Column> schema = new ArrayList<>(node.schema().subList(0, keys.size()));
        List<ExprId> results = new ArrayList<>(exprs.columns(schema));
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : node.calls()) {
            ExprId share = shares.get(calls.size());
            AggregateFunction combiner = FunctionRegistry.builtIn()
                    .aggregate(requireNonNull(function(call).combiner()));
            Signature signature = requireNonNull(combiner.typing().resolve(List.of(Argument.of(call.type()))));

            calls.add(AggregateCall.plain(
                    combiner.name(),
                    List.of(exprs.cast(share, signature.parameters().get(0))),
                    signature.result()));
            Column total = arena.newColumn("total", signature.result());
            schema.add(total);
            results.add(orElse(
                    exprs.cast(exprs.column(total), call.type()), function(call).emptyValue(call.type())));
        }
        return arena.projection(
                arena.add(new PlanNode.Aggregate(schema, joined, keys, calls, List.of())), node.schema(), results);
    }

    private ExprId orElse(ExprId value, Value otherwise) {
        return otherwise.isNull()
                ? value
                : exprs.add(new BoundExpr.Coalesce(List.of(value, exprs.constant(otherwise)), otherwise.type()));
    }

    private static AggregateFunction function(AggregateCall call) {
        return FunctionRegistry.builtIn().aggregate(call.function());
    }
}
