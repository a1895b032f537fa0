package io.firepanda.internal.plan;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.ScalarFunction;
import io.firepanda.internal.plan.function.Signature;
import io.firepanda.internal.plan.function.ValueRange;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides whether an expression can raise, from its types, its constants and what is known of its columns' ranges. */
public final class ErrorAnalysis {
    private final ExprArena exprs;
    private final Function<ColumnId, @Nullable ValueRange> columnRanges;
    private final Map<ExprId, Optional<ValueRange>> ranges = new HashMap<>();

    /** @param columnRanges bounds on a column's non-NULL values, or null where only its type is known. They must not change. */
    public ErrorAnalysis(ExprArena exprs, Function<ColumnId, @Nullable ValueRange> columnRanges) {
        this.exprs = exprs;
        this.columnRanges = columnRanges;
    }

    /** Whether an expression can raise on any values of its columns' types. */
    public static boolean canRaise(ExprArena exprs, ExprId id) {
        return new ErrorAnalysis(exprs, column -> null).canRaise(id);
    }

    public boolean canRaise(ExprId id) {
        BoundExpr expr = exprs.get(id);
        if (expr instanceof BoundExpr.Try) {
            return false;
        }
        for (ExprId child : expr.children()) {
            if (canRaise(child)) {
                return true;
            }
        }
        return raisesItself(id);
    }

    /** Whether the expression's own operation can raise, given values for its operands. */
    public boolean raisesItself(ExprId id) {
        BoundExpr expr = exprs.get(id);
        if (expr instanceof BoundExpr.Cast cast) {
            return (!cast.orNull() || Coercion.tryCastCanRaise(cast.type()))
                    && Coercion.castCanRaise(exprs.type(cast.input()), cast.type())
                    && !fits(castRange(cast), cast.type());
        }
        return expr instanceof BoundExpr.Call call
                && function(call).canRaise().test(signature(call))
                && !fits(callRange(call), call.type());
    }

    /** Bounds on the non-NULL values of an expression, or null if its type has no {@link ValueRange}. */
    public @Nullable ValueRange range(ExprId id) {
        Optional<ValueRange> range = ranges.get(id);
        if (range == null) {
            range = Optional.ofNullable(findRange(exprs.get(id)));
            ranges.put(id, range);
        }
        return range.orElse(null);
    }

    private @Nullable ValueRange findRange(BoundExpr expr) {
        ValueRange all = ValueRange.of(expr.type());
        if (all == null) {
            return null;
        }
        ValueRange derived = derivedRange(expr);
        return derived != null && all.contains(derived) ? derived : all;
    }

    private @Nullable ValueRange derivedRange(BoundExpr expr) {
        if (expr instanceof BoundExpr.ColumnRef ref) {
            return columnRanges.apply(ref.column());
        } else if (expr instanceof BoundExpr.Constant constant) {
            Value value = constant.value();
            return value.isNull() ? null : new ValueRange(value.unscaled(), value.unscaled());
        } else if (expr instanceof BoundExpr.Cast cast) {
            return castRange(cast);
        } else if (expr instanceof BoundExpr.Call call) {
            return callRange(call);
        } else if (expr instanceof BoundExpr.Case || expr instanceof BoundExpr.Coalesce) {
            return rangeOfBranches(expr);
        }
        return null;
    }

    /** A CASE's conditions are BOOLEAN, so the operands that have a range are the results. */
    private @Nullable ValueRange rangeOfBranches(BoundExpr expr) {
        ValueRange union = null;
        for (ExprId child : expr.children()) {
            Value constant = exprs.constantValue(child);
            ValueRange range = constant != null && constant.isNull() ? null : range(child);
            if (range != null) {
                union = union == null ? range : union.hull(range);
            }
        }
        return union;
    }

    /** What a cast multiplies the stored number by, if that is all that it does; otherwise null. */
    public static @Nullable BigInteger castFactor(DataType from, DataType to) {
        if (isExact(from) && isExact(to) && to.scale() >= from.scale()) {
            return BigInteger.TEN.pow(to.scale() - from.scale());
        }
        return from.equals(DataType.DATE) && to.equals(DataType.TIMESTAMP)
                ? BigInteger.valueOf(Timestamps.MICROS_PER_DAY)
                : null;
    }

    private @Nullable ValueRange castRange(BoundExpr.Cast cast) {
        BigInteger factor = castFactor(exprs.type(cast.input()), cast.type());
        if (factor == null) {
            return null;
        }
        ValueRange input = requireNonNull(range(cast.input()));
        return new ValueRange(input.min().multiply(factor), input.max().multiply(factor));
    }

    private @Nullable ValueRange callRange(BoundExpr.Call call) {
        ValueRange.Rule rule = function(call).rangeRule();
        if (rule == null) {
            return null;
        }
        List<ValueRange> arguments = new ArrayList<>();
        for (ExprId argument : call.arguments()) {
            ValueRange range = range(argument);
            if (range == null) {
                return null;
            }
            arguments.add(range);
        }
        return rule.apply(signature(call), arguments);
    }

    private Signature signature(BoundExpr.Call call) {
        return new Signature(Lists.map(call.arguments(), exprs::type), call.type());
    }

    private static ScalarFunction function(BoundExpr.Call call) {
        return FunctionRegistry.builtIn().scalar(call.function());
    }

    private static boolean isExact(DataType type) {
        return type.isInteger() || type.kind() == DataType.Kind.DECIMAL;
    }

    private static boolean fits(@Nullable ValueRange range, DataType type) {
        ValueRange all = range == null ? null : ValueRange.of(type);
        return all != null && range != null && all.contains(range);
    }
}
