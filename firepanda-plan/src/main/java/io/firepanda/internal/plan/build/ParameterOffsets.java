package io.firepanda.internal.plan.build;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the DATE and TIMESTAMP parameters whose offset from UTC is known, as that of a {@code java.sql.Timestamp} is. A cast to
 * TIMESTAMPTZ applies that offset, in place of the instance's zone. So does the cast of a date or timestamp that is computed from
 * such parameters alone, such as {@code ? - INTERVAL 1 DAY}, or of a column that selects one.
 */
final class ParameterOffsets {
    private final ExprArena exprs;
    private final Map<ExprId, Interval> offsets = new HashMap<>();

    ParameterOffsets(ExprArena exprs) {
        this.exprs = exprs;
    }

    /**
     * The expression for a parameter: its time in UTC plus its offset. A plain constant would share its id with any other of the
     * same value, such as the first and the second 01:30 of the night on which clocks go back.
     */
    ExprId parameter(Value value, Interval offset, Operations operations) {
        long local = operations
                .evaluate(operations.cast(exprs.constant(value), DataType.TIMESTAMP))
                .asLong();
        ExprId utc = exprs.constant(new Value(DataType.TIMESTAMP, local - offset.micros()));
        ExprId sum = operations.call("+", utc, constant(offset));
        offsets.put(sum, offset);
        return exprs.cast(sum, value.type());
    }

    /** Notes that the columns of a projection hold the values of its expressions. */
    void select(List<ExprId> expressions, List<Column> columns) {
        for (int index = 0; index < columns.size(); index++) {
            Interval offset = offsetOf(expressions.get(index));
            if (offset != null) {
                offsets.put(exprs.column(columns.get(index)), offset);
            }
        }
    }

    /** An expression as a TIMESTAMPTZ; null if its offset is not known. */
    @Nullable
    ExprId instant(ExprId local, Operations operations) {
        Interval offset = offsetOf(local);
        if (offset == null) {
            return null;
        }
        ExprId utc = operations.call("-", exprs.cast(local, DataType.TIMESTAMP), constant(offset));
        return operations.call("timezone", exprs.constant(Value.varchar("UTC")), utc);
    }

    private @Nullable Interval offsetOf(ExprId id) {
        if (offsets.isEmpty() || !isLocal(id)) {
            return null;
        } else if (offsets.containsKey(id)) {
            return offsets.get(id);
        }
        Interval common = null;
        for (ExprId operand : exprs.get(id).children()) {
            if (isLocal(operand)) {
                Interval offset = offsetOf(operand);
                if (offset == null || (common != null && !common.equals(offset))) {
                    return null;
                }
                common = offset;
            }
        }
        return common;
    }

    /** Whether an expression gives a date or a timestamp without a zone. The constant NULL does not. */
    private boolean isLocal(ExprId id) {
        BoundExpr expr = exprs.get(id);
        return (expr.type().equals(DataType.TIMESTAMP) || expr.type().equals(DataType.DATE))
                && !(expr instanceof BoundExpr.Constant constant
                        && constant.value().isNull());
    }

    private ExprId constant(Interval offset) {
        return exprs.constant(new Value(DataType.INTERVAL, offset));
    }
}
