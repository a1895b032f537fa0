package io.firepanda.internal.optimizer.pass;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ErrorAnalysis;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.function.ValueRange;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves a cast from a column to the constant that it is compared with, so that the column is read as it is stored.
 *
 * <p>Only for a cast that multiplies by a fixed factor and cannot fail. A constant between two of the column's values is
 * rounded in the direction that keeps the answer: {@code CAST(day AS TIMESTAMP) < '05-09 06:15'} is {@code day <= '05-09'}.
 *
 * <p>One cast that can fail is moved too, as DuckDB moves it: that of a date, in a comparison with a finite timestamp. A date that
 * is too distant to be a timestamp then compares as what it is. Otherwise no such filter on a file without statistics could move.
 */
record CastUnwrapping(PassContext context) {
    BoundExpr.Comparison unwrap(BoundExpr.Comparison comparison) {
        ExprArena exprs = context.arena().exprs();
        Value constant = exprs.constantValue(comparison.right());
        BoundExpr.Cast lossless = constant == null ? null : losslessCast(comparison.left());
        BoundExpr.Cast cast = lossless == null && constant != null ? dateCast(comparison.left(), constant) : lossless;
        Narrowed narrowed = cast == null || constant == null ? null : narrow(constant, cast);
        if (cast == null || narrowed == null) {
            return comparison;
        }
        CompareOp op = comparison.op();
        if (!narrowed.isExact()) {
            if (op.holds(-1) == op.holds(1)) {
                return lossless != null || op.isNullSafe() ? comparison : withNoDate(op, cast.input());
            }
            op = op.holds(-1) ? CompareOp.LESS_OR_EQUAL : CompareOp.GREATER;
        }
        return unwrap(new BoundExpr.Comparison(op, cast.input(), exprs.constant(narrowed.floor())));
    }

    BoundExpr.InList unwrap(BoundExpr.InList in) {
        ExprArena exprs = context.arena().exprs();
        BoundExpr.Cast cast = losslessCast(in.input());
        if (cast == null) {
            return in;
        }
        List<ExprId> items = new ArrayList<>();
        for (ExprId item : in.items()) {
            Value constant = exprs.constantValue(item);
            Narrowed narrowed = constant == null ? null : narrow(constant, cast);
            if (narrowed == null || !narrowed.isExact()) {
                return in;
            }
            items.add(exprs.constant(narrowed.floor()));
        }
        return new BoundExpr.InList(cast.input(), items);
    }

    private BoundExpr.@Nullable Cast losslessCast(ExprId id) {
        ExprArena exprs = context.arena().exprs();
        return exprs.get(id) instanceof BoundExpr.Cast cast
                        && !cast.orNull()
                        && ErrorAnalysis.castFactor(exprs.type(cast.input()), cast.type()) != null
                        && !context.lineage().errors().raisesItself(id)
                ? cast
                : null;
    }

    private BoundExpr.@Nullable Cast dateCast(ExprId id, Value constant) {
        ExprArena exprs = context.arena().exprs();
        return exprs.get(id) instanceof BoundExpr.Cast cast
                        && !cast.orNull()
                        && exprs.type(cast.input()).equals(DataType.DATE)
                        && cast.type().equals(DataType.TIMESTAMP)
                        && !constant.isNull()
                        && Timestamps.isFinite(constant.asLong())
                ? cast
                : null;
    }

    /** No date equals a time after midnight. Nor is any before {@code -infinity}, and that comparison keeps a NULL as well. */
    private BoundExpr.Comparison withNoDate(CompareOp op, ExprId date) {
        return new BoundExpr.Comparison(
                op == CompareOp.EQUAL ? CompareOp.LESS : CompareOp.GREATER_OR_EQUAL,
                date,
                context.arena().exprs().constant(new Value(DataType.DATE, Dates.NEGATIVE_INFINITY)));
    }

    /** The greatest value of the narrow type that is not above a constant. */
    private record Narrowed(Value floor, boolean isExact) {}

    private @Nullable Narrowed narrow(Value constant, BoundExpr.Cast cast) {
        if (constant.isNull()) {
            return null;
        }
        DataType narrow = context.arena().exprs().type(cast.input());
        BigInteger factor = requireNonNull(ErrorAnalysis.castFactor(narrow, cast.type()));
        BigInteger remainder = constant.unscaled().mod(factor);
        BigInteger floor = constant.unscaled().subtract(remainder).divide(factor);
        return requireNonNull(ValueRange.of(narrow)).contains(new ValueRange(floor, floor))
                ? new Narrowed(Value.exact(narrow, floor), remainder.signum() == 0)
                : null;
    }
}
