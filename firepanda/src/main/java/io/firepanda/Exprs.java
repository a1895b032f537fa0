package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.Horizontal;
import io.firepanda.internal.frame.Verbs;
import io.firepanda.internal.frame.WindowScopes;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.SqlStatement;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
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

    /** The same as {@link #when}, which is a keyword in Kotlin. */
    public static When whenever(Expr condition) {
        return when(condition);
    }

    /** A STRUCT with a field for each column, under that column's name. A column is a name or an {@link Expr}. */
    public static Expr struct(Object... columns) {
        List<Expr> fields = List.of(Expr.columns(List.of(columns)));
        return new Expr(
                Unbound.call(
                        "struct_pack",
                        Lists.map(fields, field -> new Unbound.Aliased(field.operand(), Verbs.nameOf(field.tree())))),
                Expr.dependencies(fields));
    }

    /** A LIST of some values, in their common type. A string is a constant. */
    public static Expr list(@Nullable Object... elements) {
        return Expr.combine(Expr.all(elements), parts -> Unbound.call("list_value", parts));
    }

    /**
     * The sum of some columns within each row. A column is a name or an {@link Expr}; {@link Frame#cols} gives those of a selector. NULLs
     * are skipped, so the sum is NULL only if all are. A true condition counts as 1.
     */
    public static Expr sumHorizontal(Object... columns) {
        return horizontal(columns, Horizontal::sum);
    }

    /** As {@link #sumHorizontal}, for the mean. */
    public static Expr meanHorizontal(Object... columns) {
        return horizontal(columns, Horizontal::mean);
    }

    /** As {@link #sumHorizontal}, for the least value. */
    public static Expr minHorizontal(Object... columns) {
        return horizontal(columns, parts -> Unbound.call("least", parts));
    }

    /** As {@link #sumHorizontal}, for the greatest value. */
    public static Expr maxHorizontal(Object... columns) {
        return horizontal(columns, parts -> Unbound.call("greatest", parts));
    }

    /** SQL's OR of some columns, which are given as to {@link #sumHorizontal}. */
    public static Expr anyHorizontal(Object... columns) {
        return horizontal(columns, Unbound.Or::new);
    }

    /** SQL's AND of some columns, which are given as to {@link #sumHorizontal}. */
    public static Expr allHorizontal(Object... columns) {
        return horizontal(columns, Unbound.And::new);
    }

    /** Some columns as one text, with a separator between those that are not NULL. They are given as to {@link #sumHorizontal}. */
    public static Expr concatStr(String separator, Object... columns) {
        return horizontal(
                columns, parts -> Unbound.call("concat_ws", Lists.concat(List.of(Unbound.text(separator)), parts)));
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

    /** The row's position from 0, in the frame or, after {@link Expr#over(String...)}, in its partition. */
    public static Expr rowIndex() {
        return new Expr(WindowScopes.call("row_number", List.of(), Over.ALL_ROWS, false), Dependencies.NONE).minus(1);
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

    private static Expr horizontal(Object[] columns, Function<List<Unbound>, Unbound> combine) {
        List<Expr> all = List.of(Expr.columns(List.of(columns)));
        if (all.isEmpty()) {
            throw new BindingException("A function across columns needs at least one");
        }
        return Expr.combine(all, combine);
    }
}
