package io.firepanda;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.SqlStatement;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes expressions. Import it statically. Wherever an {@code Object} is taken, it is an {@link Expr} or a Java value. */
public final class Exprs {
    private Exprs() {}

    /** The column of this name. */
    public static Expr col(String name) {
        return new Expr(Unbound.name(name), Dependencies.NONE);
    }

    /** A constant of the type that its class stands for. An integer or a string adapts to its context, as in SQL. */
    public static Expr lit(@Nullable Object value) {
        return Expr.of(value);
    }

    /** An exact constant, typed as the same digits are in SQL: {@code "0.05"} is a DECIMAL(3,2). */
    public static Expr decimal(String digits) {
        try {
            return lit(new BigDecimal(digits));
        } catch (NumberFormatException e) {
            throw new DataException("'" + digits + "' is not a decimal number", e);
        }
    }

    /** A SQL expression, such as {@code "a + 1 AS b"}. */
    public static Expr sql(String expression) {
        return new Expr(SqlStatement.parseExpression(expression), Dependencies.NONE);
    }

    /** A call of any SQL function or operator, scalar, aggregate or window. A string argument is a constant. */
    public static Expr call(String function, @Nullable Object... arguments) {
        List<Expr> all = Expr.all(arguments);
        return new Expr(Unbound.call(Identifiers.fold(function), Expr.trees(all)), Expr.dependencies(all));
    }

    /** Starts a CASE. */
    public static When when(Expr condition) {
        return new When(List.of(condition));
    }

    /** The first value that is not NULL. */
    public static Expr coalesce(@Nullable Object... values) {
        return call("coalesce", values);
    }

    /** The number of rows: {@code count(*)}. */
    public static Expr count() {
        return call("count");
    }

    /** The row's number in its window, from 1. It needs {@link Expr#over}. */
    public static Expr rowNumber() {
        return call("row_number");
    }

    /** The window of all rows, to partition, order and frame. */
    public static Window window() {
        return Window.ALL_ROWS;
    }

    /** A window function or an aggregate over a window; the same as {@link Expr#over(Window)}. */
    public static Expr over(Expr function, Window window) {
        return function.over(window);
    }

    /** Whether a frame has a row. It may read the enclosing frame through that frame's {@link Frame#col}. */
    public static Expr exists(Frame<?> subquery) {
        return new Expr(
                new Unbound.Exists(subquery.query().relation()),
                subquery.query().dependencies());
    }

    /** The one value of a frame of one column: NULL if it has no rows, and an error if it has several. */
    public static Expr scalar(Frame<?> subquery) {
        return new Expr(
                new Unbound.Scalar(subquery.query().relation()),
                subquery.query().dependencies());
    }
}
