package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.frame.Joins;
import io.firepanda.internal.frame.Links;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.frame.Verbs;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.unbound.GroupBy;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The verbs that both kinds of frame have. Each gives a new frame and changes nothing. On a {@link LazyFrame} a verb is
 * only checked, and on a {@link DataFrame} it runs. Names match in any letter case.
 *
 * @param <F> the kind of frame
 */
public abstract sealed class Frame<F extends Frame<F>> extends FrameOutput permits DataFrame, LazyFrame {
    Frame() {}

    /** The frame of this kind that a verb gives. */
    abstract F finish(Query result);

    /** The names and types of the columns. */
    public abstract Schema schema();

    /** What was guessed or passed over in reading the files behind this frame. */
    public abstract List<String> warnings();

    /**
     * A column of this very frame: for a join's condition, or for a subquery of a verb on this frame. Where verbs on
     * this frame are nested, it is the enclosing one's; {@link Exprs#col} is always the innermost's.
     */
    public Expr col(String name) {
        return new Expr(query().column(name), Links.reading(query()));
    }

    /** The same rows under a new identity, so that {@link #col} can tell the sides of a self-join apart. */
    public LazyFrame aliased() {
        return new LazyFrame(query().aliased());
    }

    /** A SQL query in which this frame is the table {@code self}. */
    public LazyFrame query(String sql, @Nullable Object... parameters) {
        return new SqlDoor(query().session()).query(sql, parameters, query());
    }

    /** These columns, in this order. */
    public F select(String... names) {
        return select(columns(names));
    }

    /** A column for each expression. If they hold aggregates, the result is one row. */
    public F select(Expr... expressions) {
        return finish(verbs().select(Expr.trees(List.of(expressions)), Expr.links(List.of(expressions))));
    }

    /** Adds columns at the end. One that is named like an existing column replaces it where it stands. */
    public F withColumns(Expr... expressions) {
        return finish(verbs().withColumns(Expr.trees(List.of(expressions)), Expr.links(List.of(expressions))));
    }

    /** All but these columns. */
    public F drop(String... names) {
        return finish(verbs().drop(List.of(names)));
    }

    /** Gives a column another name. */
    public F rename(String from, String to) {
        return finish(verbs().rename(from, to));
    }

    /** The rows for which the condition is true. It may hold subqueries and window functions. */
    public F filter(Expr condition) {
        return finish(verbs().filter(condition.tree(), condition.links()));
    }

    /** Sorts by these columns, ascending. */
    public F sort(String... names) {
        return sort(columns(names));
    }

    /** Sorts stably. NULLs come last in either direction, unless a key says otherwise. */
    public F sort(Sortable... keys) {
        return finish(verbs().sort(SortOrder.orderings(keys), SortOrder.links(keys)));
    }

    /** The first rows. */
    public F limit(long rows) {
        return slice(0, rows);
    }

    /** At most {@code length} rows, after skipping {@code offset}. */
    public F slice(long offset, long length) {
        return finish(verbs().slice(offset, length));
    }

    /** Each different row once. */
    public F distinct() {
        return distinctOn(List.of());
    }

    /** One row for each value of the keys: the first in the given order, in which the result is too. */
    public F distinctOn(List<String> keys, Sortable... order) {
        return finish(verbs().distinct(
                        Expr.trees(List.of(columns(keys.toArray(String[]::new)))),
                        SortOrder.orderings(order),
                        SortOrder.links(order)));
    }

    /** Groups by these columns. */
    public Grouping<F> groupBy(String... names) {
        return groupBy(columns(names));
    }

    /** Groups by these expressions. */
    public Grouping<F> groupBy(Expr... keys) {
        return new Grouping<>(this, List.of(Expr.trees(List.of(keys))), Expr.links(List.of(keys)));
    }

    /** Groups by each prefix of these columns, down to the grand total. */
    public Grouping<F> rollup(String... names) {
        return new Grouping<>(this, GroupBy.rollup(units(names)), Links.NONE);
    }

    /** Groups by each subset of these columns. */
    public Grouping<F> cube(String... names) {
        return new Grouping<>(this, GroupBy.cube(units(names)), Links.NONE);
    }

    /** Groups by each of these sets of columns. */
    public Grouping<F> groupingSets(List<List<String>> sets) {
        return new Grouping<>(
                this,
                sets.stream()
                        .map(set -> set.stream().<Unbound>map(Unbound::name).toList())
                        .toList(),
                Links.NONE);
    }

    /** The inner join on columns that both frames have, which come out once. */
    public F join(Frame<?> right, String... keys) {
        return join(right, JoinType.INNER, keys);
    }

    /** A join on columns that both frames have, which come out once. Other clashing names get the suffix {@code _right}. */
    public F join(Frame<?> right, JoinType type, String... keys) {
        if (keys.length == 0) {
            throw new BindingException("A join needs a key or a condition. For all pairs, use crossJoin().");
        }
        return finish(joins(right, type.kind()).using(List.of(keys)));
    }

    /** The inner join on a condition. */
    public F join(Frame<?> right, Expr condition) {
        return join(right, JoinType.INNER, condition);
    }

    /** A join on a condition, in which each frame's {@link #col} tells apart names that clash. */
    public F join(Frame<?> right, JoinType type, Expr condition) {
        return finish(joins(right, type.kind()).on(condition.tree(), condition.links()));
    }

    /** Every pair of rows. */
    public F crossJoin(Frame<?> right) {
        return finish(joins(right, JoinKind.INNER).cross());
    }

    /** The first row with the first, and so on. The shorter frame is filled with NULLs. */
    public F positionalJoin(Frame<?> right) {
        return finish(joins(right, JoinKind.FULL).byPosition());
    }

    /** Each row with the rows of a query that reads it through {@link #col}. The type is INNER or LEFT. */
    public F lateralJoin(LazyFrame right, JoinType type) {
        if (type != JoinType.INNER && type != JoinType.LEFT) {
            throw new BindingException("A lateral join is INNER or LEFT, not " + type);
        }
        return finish(joins(right, type.kind()).lateral());
    }

    /** These rows and then the other frame's, with columns matched by position: UNION ALL. */
    public F concat(Frame<?> other) {
        return finish(verbs().setOp(SetOpKind.UNION, true, false, other.query()));
    }

    /** As {@link #concat}, with columns matched by name, and NULL where a frame lacks one. */
    public F concatByName(Frame<?> other) {
        return finish(verbs().setOp(SetOpKind.UNION, true, true, other.query()));
    }

    /** Each row that is in either frame, once. */
    public F union(Frame<?> other) {
        return finish(verbs().setOp(SetOpKind.UNION, false, false, other.query()));
    }

    /** Each row that is in both frames, once. */
    public F intersect(Frame<?> other) {
        return finish(verbs().setOp(SetOpKind.INTERSECT, false, false, other.query()));
    }

    /** Each row as often as it is in both frames. */
    public F intersectAll(Frame<?> other) {
        return finish(verbs().setOp(SetOpKind.INTERSECT, true, false, other.query()));
    }

    /** Each row that is not in the other frame, once. */
    public F except(Frame<?> other) {
        return finish(verbs().setOp(SetOpKind.EXCEPT, false, false, other.query()));
    }

    /** Each row as many times more as it is in this frame than in the other. */
    public F exceptAll(Frame<?> other) {
        return finish(verbs().setOp(SetOpKind.EXCEPT, true, false, other.query()));
    }

    /** A row for each element of these list columns, side by side. A row whose lists are all empty is dropped. */
    public F explode(String... names) {
        return finish(verbs().explode(List.of(names)));
    }

    /** Turns columns into rows: one for each value that is not NULL, with its column's name beside it. */
    public F unpivot(List<String> columns, String nameColumn, String valueColumn) {
        return finish(verbs().unpivot(columns, nameColumn, valueColumn));
    }

    /** These rows, and those that {@code step} makes of each round's rows, until it makes none: WITH RECURSIVE. */
    public F recurse(UnaryOperator<LazyFrame> step) {
        return finish(
                verbs().recurse(working -> step.apply(new LazyFrame(working)).query(), true));
    }

    /** As {@link #recurse}, dropping rows that have come before, so that a cycle ends. */
    public F recurseDistinct(UnaryOperator<LazyFrame> step) {
        return finish(
                verbs().recurse(working -> step.apply(new LazyFrame(working)).query(), false));
    }

    Verbs verbs() {
        return new Verbs(query());
    }

    private Joins joins(Frame<?> right, JoinKind kind) {
        return new Joins(query(), right.query(), kind);
    }

    private static Expr[] columns(String[] names) {
        return Stream.of(names).map(Exprs::col).toArray(Expr[]::new);
    }

    private static List<List<Unbound>> units(String[] names) {
        return Stream.of(names)
                .map(name -> List.<Unbound>of(Unbound.name(name)))
                .toList();
    }
}
