package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds LIMIT and OFFSET: a Limit if they are constant counts, and otherwise a filter on row numbers. */
final class LimitBuilder {
    private static final double ALL_PERCENT = 100;

    private final Context context;
    private final ExprArena exprs;
    private final Operations operations;

    LimitBuilder(Context context) {
        this.context = context;
        this.exprs = context.exprs;
        this.operations = context.operations;
    }

    LogicalPlan build(Relation.Limit limit, Scope outer) {
        LogicalPlan input = context.queries().build(limit.input(), outer);
        QueryBlock block = new QueryBlock(context, Namespace.EMPTY);
        Scope scope = outer.enter(block, Clause.LIMIT);
        ExprId count = amount(limit.limit(), limit.percent() ? DataType.DOUBLE : DataType.BIGINT, scope);
        ExprId offset = amount(limit.offset(), DataType.BIGINT, scope);
        Value constantCount = exprs.constantValue(count);
        Value constantOffset = exprs.constantValue(offset);
        if (limit.percent() || constantCount == null || constantOffset == null) {
            return byRowNumber(input, block, count, limit.percent(), offset);
        }
        return input.withRoot(context.arena.add(new PlanNode.Limit(
                context.arena.schema(input.root()),
                input.root(),
                constantCount.isNull() ? PlanNode.NO_LIMIT : constantCount.asLong(),
                constantOffset.isNull() ? 0 : constantOffset.asLong())));
    }

    /** A checked count or percentage, as a constant where it can be one. NULL stands for none. */
    private ExprId amount(@Nullable Unbound written, DataType type, Scope scope) {
        if (written == null) {
            return exprs.constant(Value.nullOf(type));
        }
        ExprId amount = new ExpressionBinder(context, scope).bindAs(written, type);
        if (!scope.block().subqueries.reach(amount).isEmpty()) {
            throw new BindingException("LIMIT and OFFSET cannot read the columns of an outer query");
        }
        boolean percent = type.equals(DataType.DOUBLE);
        String complaint = percent ? "A LIMIT in percent must be from 0 to 100" : "LIMIT and OFFSET cannot be negative";
        if (exprs.columnsUsed(amount).isEmpty()) {
            Value value = operations.evaluate(amount);
            if (!value.isNull()
                    && !(percent ? value.asDouble() >= 0 && value.asDouble() <= ALL_PERCENT : value.asLong() >= 0)) {
                throw new BindingException(complaint);
            }
            return exprs.constant(value);
        }
        ExprId tooSmall = operations.compare(CompareOp.LESS, Operand.of(amount), operations.literal(Value.integer(0)));
        ExprId invalid = percent
                ? exprs.or(List.of(tooSmall, exprs.compare(CompareOp.GREATER, amount, real(ALL_PERCENT))))
                : tooSmall;
        ExprId failure = operations.cast(operations.call("error", exprs.constant(Value.varchar(complaint))), type);
        return exprs.add(new BoundExpr.Case(List.of(invalid, failure, amount), type));
    }

    private ExprId real(double value) {
        return exprs.constant(new Value(DataType.DOUBLE, value));
    }

    private LogicalPlan byRowNumber(LogicalPlan input, QueryBlock block, ExprId count, boolean percent, ExprId offset) {
        Column number = context.arena.newColumn("row_number", DataType.BIGINT);
        NodeId rows = context.overAllRows(input.root(), "row_number", number);
        ExprId kept = count;
        if (percent) {
            Column total = context.arena.newColumn("count", DataType.BIGINT);
            rows = context.overAllRows(rows, "count", total);
            ExprId share = operations.call("*", operations.call("/", count, real(ALL_PERCENT)), exprs.column(total));
            kept = operations.cast(operations.call("floor", share), DataType.BIGINT);
        }
        ExprId place = operations.call("-", exprs.column(number), orElse(offset, 0));
        OperatorStack stack = new OperatorStack(context, block, rows);
        stack.filter(exprs.and(List.of(
                exprs.compare(CompareOp.GREATER, place, exprs.constant(Value.bigint(0))),
                exprs.compare(CompareOp.LESS_OR_EQUAL, place, orElse(kept, Long.MAX_VALUE)))));
        NodeId ordered = context.order(stack.top(), List.of(new SortKey(exprs.column(number), false, false)));
        return context.project(ordered, context.outputs(input), input.names());
    }

    private ExprId orElse(ExprId amount, long fallback) {
        return exprs.add(
                new BoundExpr.Coalesce(List.of(amount, exprs.constant(Value.bigint(fallback))), DataType.BIGINT));
    }
}
