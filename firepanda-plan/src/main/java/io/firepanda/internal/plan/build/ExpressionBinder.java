package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.util.ArrayList;
import java.util.List;

/** Binds expressions in one scope. */
final class ExpressionBinder {
    private final Context context;
    private final Scope scope;
    private final ExprArena exprs;
    private final Operations operations;

    ExpressionBinder(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
        this.exprs = context.exprs;
        this.operations = context.operations;
    }

    Operand bind(Unbound expression) {
        return context.within(expression, () -> operand(expression));
    }

    List<Operand> bindAll(List<Unbound> expressions) {
        List<Operand> operands = new ArrayList<>(expressions.size());
        for (Unbound expression : expressions) {
            operands.add(bind(expression));
        }
        return operands;
    }

    ExprId bindAs(Unbound expression, DataType type) {
        return context.within(
                expression, () -> operations.cast(operand(expression).id(), type));
    }

    ExprId condition(Unbound expression) {
        return bindAs(expression, DataType.BOOLEAN);
    }

    List<SortKey> order(List<Ordering> order) {
        return order.stream()
                .map(key -> new SortKey(bind(key.key()).id(), key.descending(), key.nullsFirst()))
                .toList();
    }

    /** The value of an expression that must read no column. */
    Value evaluate(Unbound expression) {
        ExprId bound = bind(expression).id();
        if (!exprs.columnsUsed(bound).isEmpty()) {
            throw new BindingException(SqlText.of(expression) + " must be a constant");
        }
        return operations.evaluate(bound);
    }

    private Operand operand(Unbound expression) {
        ExprId key =
                scope.clause().followsGrouping() ? scope.block().aggregation.keyWrittenAs(expression) : null;
        if (key != null) {
            return Operand.of(key);
        } else if (expression instanceof Unbound.Literal literal) {
            return operations.literal(literal.value());
        } else if (expression instanceof Unbound.Parameter parameter) {
            return context.parameter(parameter.index());
        } else if (expression instanceof Unbound.Name name) {
            return new NameResolver(context, scope).resolve(name.parts());
        } else if (expression instanceof Unbound.Positional column) {
            return new NameResolver(context, scope).resolve(column.position());
        } else if (expression instanceof Unbound.BooleanAsInteger number) {
            Operand input = operand(number.input());
            return exprs.type(input.id()).equals(DataType.BOOLEAN)
                    ? Operand.of(operations.cast(input.id(), DataType.INTEGER))
                    : input;
        } else if (expression instanceof Unbound.Aliased aliased) {
            Operand input = operand(aliased.input());
            boolean givesName = aliased.input() instanceof Unbound.Call call
                    && call.function().equals(CallBinder.ALIAS);
            return (givesName ? Operand.of(exprs.constant(Value.varchar(aliased.name()))) : input)
                    .named(aliased.name());
        }
        return Operand.of(compound(expression));
    }

    private ExprId compound(Unbound expression) {
        if (expression instanceof Unbound.Call call) {
            return new CallBinder(context, scope).bind(call);
        } else if (expression instanceof Unbound.Cast cast) {
            return operations.cast(bind(cast.input()).id(), cast.type(), cast.orNull());
        } else if (expression instanceof Unbound.Compare compare) {
            return operations.compare(compare.op(), bind(compare.left()), bind(compare.right()));
        } else if (expression instanceof Unbound.And and) {
            return exprs.and(conditions(and.terms()));
        } else if (expression instanceof Unbound.Or or) {
            return exprs.or(conditions(or.terms()));
        } else if (expression instanceof Unbound.Not not) {
            return exprs.add(new BoundExpr.Not(condition(not.input())));
        } else if (expression instanceof Unbound.IsNull test) {
            return exprs.add(new BoundExpr.IsNull(bind(test.input()).id(), test.negated()));
        } else if (expression instanceof Unbound.InList in) {
            List<ExprId> all = operations.comparable(bindAll(in.children()), false);
            return all.size() == 1
                    ? exprs.constant(Value.FALSE)
                    : exprs.add(new BoundExpr.InList(all.get(0), all.subList(1, all.size())));
        } else if (expression instanceof Unbound.Between between) {
            return between(between);
        } else if (expression instanceof Unbound.Case choice) {
            return operations.caseWhen(bindAll(choice.arms()));
        } else if (expression instanceof Unbound.LocalBucket bucket) {
            return localBucket(bind(bucket.width()), bind(bucket.time()));
        }
        return subquery(expression);
    }

    /** The zone is an expression, so that a stored plan follows the session that runs it, as other time functions do. */
    private ExprId localBucket(Operand width, Operand time) {
        if (!exprs.type(time.id()).equals(DataType.TIMESTAMPTZ)) {
            return operations.call("time_bucket", List.of(width, time));
        }
        ExprId zone = operations.call(
                "strftime", exprs.constant(new Value(DataType.TIMESTAMPTZ, 0L)), exprs.constant(Value.varchar("%Z")));
        return operations.call("time_bucket", inCalendarDays(width.id()), time.id(), zone);
    }

    /** Buckets of 24 hours would start an hour off midnight for half of the year, where those of one day do not. */
    private ExprId inCalendarDays(ExprId width) {
        Value constant = exprs.constantValue(width);
        if (constant == null
                || !(constant.payload() instanceof Interval span)
                || span.micros() % Timestamps.MICROS_PER_DAY != 0) {
            return width;
        }
        int days = span.days() + (int) (span.micros() / Timestamps.MICROS_PER_DAY);
        return exprs.constant(new Value(DataType.INTERVAL, new Interval(span.months(), days, 0)));
    }

    private List<ExprId> conditions(List<Unbound> terms) {
        List<ExprId> conditions = new ArrayList<>(terms.size());
        for (Unbound term : terms) {
            conditions.add(condition(term));
        }
        return conditions;
    }

    private ExprId between(Unbound.Between between) {
        List<ExprId> all = operations.comparable(bindAll(between.children()), true);
        if (exprs.isVolatile(all.get(0))) {
            return volatileBetween(all.get(0), all.get(1), all.get(2));
        }
        return inRange(all.get(0), all.get(1), all.get(2));
    }

    private ExprId inRange(ExprId input, ExprId low, ExprId high) {
        return exprs.and(List.of(
                exprs.compare(CompareOp.GREATER_OR_EQUAL, input, low),
                exprs.compare(CompareOp.LESS_OR_EQUAL, input, high)));
    }

    /** Both comparisons must see one evaluation of the input, so a lambda over a list of one element names it. */
    private ExprId volatileBetween(ExprId input, ExprId low, ExprId high) {
        Column value = context.arena.newColumn("value", exprs.type(input));
        ExprId test = exprs.add(
                new BoundExpr.Lambda(List.of(value), inRange(exprs.column(value), low, high), DataType.BOOLEAN));
        ExprId results = operations.call("list_transform", operations.call("list_value", input), test);
        return operations.call("array_extract", results, exprs.constant(Value.bigint(1)));
    }

    private ExprId subquery(Unbound expression) {
        SubqueryBinder subqueries = new SubqueryBinder(context, scope);
        if (expression instanceof Unbound.Scalar scalar) {
            return subqueries.scalar(scalar.query());
        } else if (expression instanceof Unbound.Exists exists) {
            return subqueries.exists(exists.query());
        } else if (expression instanceof Unbound.Any any) {
            return subqueries.any(any);
        } else if (expression instanceof Unbound.Collect collect) {
            return subqueries.collect(collect.query());
        }
        throw new BindingException(
                expression instanceof Unbound.Lambda
                        ? "A lambda can only be an argument of a function that takes one"
                        : SqlText.of(expression) + " is not allowed here");
    }
}
