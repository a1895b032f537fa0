package io.firepanda.internal.chart;

import static io.firepanda.Exprs.call;
import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.lit;
import static io.firepanda.Exprs.when;

import io.firepanda.Expr;
import io.firepanda.Frame;
import io.firepanda.errors.BindingException;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.List;

/** A column of a chart's frame, as numbers along an axis or as the key of groups. */
public record Variable(String name, DataType type, Expr column) {
    /** What is summed to count rows. */
    public static final Variable ONE = new Variable("count", DataType.INTEGER, lit(1));

    private static final List<DataType> TEMPORAL = List.of(
            DataType.DATE,
            DataType.TIME,
            DataType.TIMESTAMP,
            DataType.TIMESTAMPTZ,
            DataType.TIMESTAMP_S,
            DataType.TIMESTAMP_MS,
            DataType.TIMESTAMP_NS);

    /** A column of any type. */
    public static Variable of(Frame<?> frame, String name) {
        Field field = frame.aliased().select(name).schema().field(0);
        return new Variable(name, field.type(), col(name));
    }

    /** A column of numbers or booleans. */
    public static Variable number(Frame<?> frame, String name) {
        Variable variable = of(frame, name);
        boolean isNumber = variable.type.isNumeric()
                || variable.type.equals(DataType.BOOLEAN)
                || variable.type.equals(DataType.NULL);
        return variable.require(isNumber, "numbers");
    }

    /** A column of numbers, dates or times. */
    public static Variable continuous(Frame<?> frame, String name) {
        Variable variable = of(frame, name);
        return variable.require(variable.isContinuous(), "numbers, dates or times");
    }

    boolean isTemporal() {
        return TEMPORAL.contains(type);
    }

    boolean isContinuous() {
        return type.isNumeric() || isTemporal();
    }

    /** The values as DOUBLEs, which for times are seconds since 1970. What is not finite is NULL. */
    Expr position() {
        if (isTemporal()) {
            return call("epoch", column);
        }
        Expr number = column.cast(DataType.DOUBLE);
        return type.isFloatingPoint()
                ? when(call("isfinite", number)).then(number).otherwise(null)
                : number;
    }

    /** The values to group by. Adding zero makes -0.0 print as 0.0, whose group it is in. */
    Expr key() {
        return type.isFloatingPoint() ? column.plus(0) : column;
    }

    private Variable require(boolean holds, String wanted) {
        if (!holds) {
            throw new BindingException(
                    "This chart needs " + wanted + " in the column \"" + name + "\", which is " + type);
        }
        return this;
    }
}
