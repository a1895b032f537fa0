package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.frame.Aggregations;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.Features;
import io.firepanda.internal.frame.Joins;
import io.firepanda.internal.frame.NestedVerbs;
import io.firepanda.internal.frame.PositionalVerbs;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.frame.Renaming;
import io.firepanda.internal.frame.TimeSeries;
import io.firepanda.internal.frame.Verbs;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.unbound.GroupBy;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The verbs that both kinds of frame have. Each gives a new frame and changes nothing. On a {@link LazyFrame} a verb is
 * only checked, and on a {@link DataFrame} it runs. Names match in any letter case. Frames of different
 * {@link Firepanda} instances cannot be combined.
 *
 * @param <F> the kind of frame
 */
public abstract sealed class Frame<F extends Frame<F>> extends FrameOutput permits DataFrame, LazyFrame {
    Frame() {}

    /** The frame of this kind that a verb gives. */
    abstract F finish(Query result);

    /** The names and types of the columns. */
    public abstract Schema schema();

    /** What was guessed or passed over in reading the files behind this frame, and likely mistakes in its expressions. */
    public abstract List<String> warnings();

    /**
     * A column of this very frame: for a join's condition, or for a subquery of a verb on this frame. Where verbs on
     * this frame are nested, it is the enclosing one's; {@link Exprs#col} is always the innermost's.
     */
    public Expr col(String name) {
        return new Expr(query().column(name), Dependencies.reading(query()));
    }

    /** An {@link Exprs#col} for each chosen column, as in {@code sumHorizontal(frame.cols(ColumnSelector.numeric()))}. */
    public List<Expr> cols(ColumnSelector columns) {
        return Lists.map(columns.names(schema()), Exprs::col);
    }

    /** The same rows under a new identity, so that {@link #col} can tell the sides of a self-join apart. */
    public LazyFrame aliased() {
        return new LazyFrame(query().aliased());
    }

    /** A SQL query in which this frame is the table {@code self}. */
    public LazyFrame query(String sql, @Nullable Object... parameters) {
        return new SqlRunner(query().session()).query(sql, parameters, query());
    }

    /** These columns, in this order. */
    public F select(String... names) {
        return select(columns(names));
    }

    /**
     * A column for each expression. If they read columns only through aggregates, the result is one row. Otherwise an aggregate is over
     * all rows, as in {@link #withColumns(Expr...)}.
     */
    public F select(Expr... expressions) {
        return finish(verbs().select(Expr.trees(List.of(expressions)), Expr.dependencies(List.of(expressions))));
    }

    /** The chosen columns. */
    public F select(ColumnSelector columns) {
        return select(columns.names(schema()).toArray(String[]::new));
    }

    /** An expression of each chosen column, under that column's name. */
    public F select(ColumnSelector columns, UnaryOperator<Expr> each) {
        return select(columns, each, "");
    }

    /** An expression of each chosen column, under that column's name and a suffix. */
    public F select(ColumnSelector columns, UnaryOperator<Expr> each, String suffix) {
        return select(columns.map(schema(), each, suffix));
    }

    /** Any mix of names, expressions and {@link ColumnSelector}s, in this order. */
    public F select(Object... columns) {
        return select(Arrays.asList(columns));
    }

    /** As {@link #select(Object...)}. */
    public F select(Collection<?> columns) {
        return select(expressions(columns));
    }

    /**
     * Adds columns at the end. One that is named like an existing column replaces it where it stands. An aggregate is over all
     * rows.
     */
    public F withColumns(Expr... expressions) {
        return finish(verbs().withColumns(Expr.trees(List.of(expressions)), Expr.dependencies(List.of(expressions))));
    }

    /** Replaces each chosen column with an expression of it. */
    public F withColumns(ColumnSelector columns, UnaryOperator<Expr> each) {
        return withColumns(columns, each, "");
    }

    /** Adds an expression of each chosen column, under that column's name and a suffix. */
    public F withColumns(ColumnSelector columns, UnaryOperator<Expr> each, String suffix) {
        return withColumns(columns.map(schema(), each, suffix));
    }

    /** As {@link #withColumns(Expr...)}. */
    public F withColumns(List<Expr> expressions) {
        return withColumns(expressions.toArray(Expr[]::new));
    }

    /** Adds a first column that numbers the rows from 0. */
    public F withRowIndex(String name) {
        return finish(new PositionalVerbs(query()).withRowIndex(name));
    }

    /** Converts a column to a type, or raises if a value cannot be converted. */
    public F cast(String name, DataType type) {
        return withColumns(ColumnSelector.named(name), column -> column.cast(type));
    }

    /**
     * Puts a value in place of NULL in these columns, or else in all whose type holds it: 0 fills every column of numbers, and 0.5
     * no integers. A named column whose type does not hold it takes one that does. An {@link Expr} needs names.
     */
    public F fillNull(Object value, String... names) {
        if (!(value instanceof Expr)) {
            return finish(verbs().fillNull(FromJava.value(value), List.of(names)));
        } else if (names.length == 0) {
            throw new BindingException("To fill NULLs with an expression, name the columns");
        }
        return withColumns(ColumnSelector.named(names), column -> column.fillNull(value));
    }

    /** Puts the last value before it in place of each NULL, in these columns or else in all. */
    public F fillNullForward(String... names) {
        return withColumns(namedOrAll(names), Expr::fillNullForward);
    }

    /** Puts the first value after it in place of each NULL, in these columns or else in all. */
    public F fillNullBackward(String... names) {
        return withColumns(namedOrAll(names), Expr::fillNullBackward);
    }

    /** The rows that have no NULL in these columns, or else in any. */
    public F dropNulls(String... names) {
        return filter(namedOrAll(names).names(schema()).stream()
                .map(name -> Exprs.col(name).isNotNull())
                .reduce(Expr::and)
                .orElseThrow());
    }

    /** All but the chosen columns. */
    public F drop(ColumnSelector columns) {
        return select(columns.not());
    }

    /** All but these columns. */
    public F drop(String... names) {
        return finish(verbs().drop(List.of(names)));
    }

    /** As {@link #drop(String...)}. */
    public F drop(Collection<String> names) {
        return drop(names.toArray(String[]::new));
    }

    /** Gives a column another name. */
    public F rename(String from, String to) {
        return finish(verbs().rename(from, to));
    }

    /** Renames the columns that are a map's keys, all at once, so that two may swap their names. */
    public F rename(Map<String, String> names) {
        return finish(new Renaming(query()).byMap(names));
    }

    /** Gives each column the name that a function makes of its own, as in {@code rename(String::toLowerCase)}. */
    public F rename(UnaryOperator<String> newName) {
        return finish(new Renaming(query()).byFunction(newName));
    }

    /**
     * Puts the names into snake_case: "Unit Price ($)" and "unitPrice" become {@code unit_price}. Letters of any script and digits stay.
     * A name that has neither becomes {@code column}, and one that repeats gets a number.
     */
    public F cleanNames() {
        return finish(new Renaming(query()).clean());
    }

    /** The rows for which the condition is true. It may hold subqueries, window functions, and aggregates over all rows. */
    public F filter(Expr condition) {
        return finish(verbs().filter(condition.tree(), condition.dependencies()));
    }

    /** Sorts by these columns, ascending. */
    public F sort(String... names) {
        return sort(columns(names));
    }

    /** Sorts stably. NULLs come last in either direction, unless a key says otherwise. */
    public F sort(Sortable... keys) {
        return finish(verbs().sort(SortOrder.orderings(keys), SortOrder.dependencies(keys)));
    }

    /** Sorts by any mix of names and keys, as in {@code sort("region", col("amount").desc())}, or by a list of those. */
    public F sort(Object... keys) {
        return sort(SortOrder.keys(Arrays.asList(keys)));
    }

    /** The first rows. */
    public F limit(long rows) {
        return slice(0, rows);
    }

    /** The first rows; the same as {@link #limit}. */
    public F head(long rows) {
        return limit(rows);
    }

    /** The last rows. */
    public F tail(long rows) {
        return finish(new PositionalVerbs(query()).tail(rows));
    }

    /** So many rows, or all if there are fewer, drawn without replacement and left in order. A seed always draws the same positions. */
    public F sample(long rows, long seed) {
        return finish(new PositionalVerbs(query()).sample(rows, seed));
    }

    /** As {@link #sample}, where each row is drawn with a probability. */
    public F sampleFraction(double fraction, long seed) {
        return finish(new PositionalVerbs(query()).sampleFraction(fraction, seed));
    }

    /** At most {@code length} rows, after skipping {@code offset}. */
    public F slice(long offset, long length) {
        return finish(verbs().slice(offset, length));
    }

    /** The rows at these positions, in this order. They count from 0, or from -1 at the end. One that the frame lacks is an error. */
    public F take(long... positions) {
        return take(LongStream.of(positions).boxed().toList());
    }

    /** As {@link #take(long...)}. */
    public F take(List<? extends Number> positions) {
        return finish(new PositionalVerbs(query()).take(positions));
    }

    /** The rows from last to first. */
    public F reverse() {
        return finish(new PositionalVerbs(query()).reverse());
    }

    /** The rows in a random order. A seed always moves the same positions to the same places. */
    public F shuffle(long seed) {
        return finish(new PositionalVerbs(query()).shuffle(seed));
    }

    /**
     * Two shuffled frames that have each row once between them: the first has this fraction of the rows, rounded, and the second the rest.
     * The same rows and seed always split alike, in whatever order the rows come.
     */
    public List<F> split(double fraction, long seed) {
        return Lists.map(new PositionalVerbs(query()).split(fraction, seed), this::finish);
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
                        SortOrder.dependencies(order)));
    }

    /**
     * Each combination of values in these columns, or else in all, with its number of rows as {@code count}. The commonest
     * comes first, and ties are in the order of their values. NULL counts as a value.
     */
    public F valueCounts(String... names) {
        return finish(new Aggregations(query()).valueCounts(List.of(names)));
    }

    /** SQL's SUMMARIZE: a row for each column, with its range, mean, quartiles and share of NULLs. It runs the frame now. */
    public F describe() {
        return finish(query("SUMMARIZE self").query());
    }

    /**
     * The matrix of Pearson's correlations among these columns, or else all numeric ones. The first column, {@code column}, names each
     * row. A pair is taken over the rows where neither is NULL.
     */
    public F corr(String... names) {
        return finish(new Features(query())
                .correlations(names.length == 0 ? ColumnSelector.numeric().names(schema()) : List.of(names)));
    }

    /**
     * Replaces each of these columns, or else each VARCHAR and ENUM, by a TINYINT column of 0 and 1 for each of its values, in their order:
     * {@code color_red}, and {@code color_null} for NULL. Finding the values runs the frame now.
     */
    public F toDummies(String... names) {
        ColumnSelector text = ColumnSelector.ofKind(DataType.Kind.VARCHAR, DataType.Kind.ENUM);
        return finish(new Features(query()).dummies(names.length == 0 ? text.names(schema()) : List.of(names)));
    }

    /** As {@link #toDummies(String...)} for just these values, so that new data gets the columns that a model was fitted on. */
    public F toDummies(String name, List<?> values) {
        return finish(new Features(query()).dummies(name, Lists.map(values, FromJava::value)));
    }

    /** Groups by these columns. */
    public Grouping<F> groupBy(String... names) {
        return groupBy(columns(names));
    }

    /** Groups by these expressions. */
    public Grouping<F> groupBy(Expr... keys) {
        return new Grouping<>(this, List.of(Expr.trees(List.of(keys))), Expr.dependencies(List.of(keys)));
    }

    /** Groups by any mix of names, expressions and {@link ColumnSelector}s. */
    public Grouping<F> groupBy(Object... keys) {
        return groupBy(Arrays.asList(keys));
    }

    /** As {@link #groupBy(Object...)}. */
    public Grouping<F> groupBy(Collection<?> keys) {
        return groupBy(expressions(keys));
    }

    /**
     * Groups by the columns {@code by} and by windows of time, which may overlap or leave gaps. One starts at each {@linkplain
     * DateTimeOps#bucket bucket} of the width {@code every}, and ends just before {@code length} has passed. A row is in each window that
     * holds its time. The result has each window's start under the time's name, is sorted by its keys, and has no empty windows.
     */
    public Grouping<F> groupByDynamic(String time, TemporalAmount every, TemporalAmount length, String... by) {
        TimeSeries.Windowed windowed = new TimeSeries(query()).windows(time, every, length, List.of(by));
        return new Grouping<>(this, windowed.rows(), List.of(windowed.keys()), Dependencies.NONE, true);
    }

    /**
     * A row for each step from the first time to the last, within each group of the columns {@code by}, sorted by those and the time. An
     * added row has NULL in the other columns. Rows whose time is NULL, infinite or between two steps are dropped.
     *
     * @param time a column of dates or timestamps. Dates become timestamps if the step is not whole days
     * @param step a {@link java.time.Period}, which follows the calendar and the instance's time zone, or a {@link java.time.Duration}
     */
    public F upsample(String time, TemporalAmount step, String... by) {
        return finish(new TimeSeries(query()).upsample(time, step, List.of(by)));
    }

    /** Groups by each prefix of these columns, down to the grand total. */
    public Grouping<F> rollup(String... names) {
        return new Grouping<>(this, GroupBy.rollup(units(names)), Dependencies.NONE);
    }

    /** Groups by each subset of these columns. */
    public Grouping<F> cube(String... names) {
        return new Grouping<>(this, GroupBy.cube(units(names)), Dependencies.NONE);
    }

    /** Groups by each of these sets of columns. */
    public Grouping<F> groupingSets(List<List<String>> sets) {
        return new Grouping<>(
                this,
                sets.stream()
                        .map(set -> set.stream().<Unbound>map(Unbound::name).toList())
                        .toList(),
                Dependencies.NONE);
    }

    /** The inner join on columns that both frames have, which come out once. */
    public F join(Frame<?> right, String... keys) {
        return join(right, JoinType.INNER, keys);
    }

    /** A join on columns that both frames have, which come out once. Other clashing names get the suffix {@code _right}. */
    public F join(Frame<?> right, JoinType type, String... keys) {
        return join(right, JoinSpec.on(keys).type(type));
    }

    /** The inner join on a condition. */
    public F join(Frame<?> right, Expr condition) {
        return join(right, JoinType.INNER, condition);
    }

    /** A join on a condition, in which each frame's {@link #col} tells apart names that clash. */
    public F join(Frame<?> right, JoinType type, Expr condition) {
        return join(right, JoinSpec.on(condition).type(type));
    }

    /** Any join: also on keys that the sides name differently, with another suffix, or in order. */
    public F join(Frame<?> right, JoinSpec spec) {
        return finish(spec.apply(query(), right.query()));
    }

    /**
     * Each row, in order, with the latest right row that is no later in the column {@code time} and equal in the columns
     * {@code by}; or with NULLs if there is none. Neither frame need be sorted. {@link JoinSpec#asOf} has the other forms.
     */
    public F joinAsOf(Frame<?> right, String time, String... by) {
        return join(right, JoinSpec.asOf(time, by));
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

    /** As {@link #explode}, where a row whose lists are all empty or NULL stays, with NULLs. */
    public F explodeOuter(String... names) {
        return finish(new NestedVerbs(query()).explodeOuter(List.of(names)));
    }

    /**
     * Replaces each of these columns, where it stands, by the fields of its struct or the elements of its list. A field keeps its name, or
     * if that is taken becomes {@code column_field}. Elements become {@code column_1} and so on; finding the longest list runs the frame now.
     */
    public F unnest(String... names) {
        return finish(new NestedVerbs(query()).unnest(List.of(names)));
    }

    /** As {@link #unnest(String...)}, for the first fields or elements, under these names. A list that is too short gives NULLs. */
    public F unnest(String name, List<String> into) {
        return finish(new NestedVerbs(query()).unnest(name, into));
    }

    /** Turns columns into rows: one for each value that is not NULL, with its column's name beside it. */
    public F unpivot(List<String> columns, String nameColumn, String valueColumn) {
        return unpivot(columns, nameColumn, valueColumn, false);
    }

    /** As {@link #unpivot(List, String, String)}, with a row for each NULL too if {@code keepNulls}. */
    public F unpivot(List<String> columns, String nameColumn, String valueColumn, boolean keepNulls) {
        return finish(verbs().unpivot(columns, nameColumn, valueColumn, keepNulls));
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

    private Expr[] expressions(Collection<?> columns) {
        return Expr.columns(columns.stream()
                .map(column -> column instanceof ColumnSelector selector ? cols(selector) : column)
                .toList());
    }

    private Verbs verbs() {
        return new Verbs(query());
    }

    private Joins joins(Frame<?> right, JoinKind kind) {
        return new Joins(query(), right.query(), kind);
    }

    private static ColumnSelector namedOrAll(String[] names) {
        return names.length == 0 ? ColumnSelector.all() : ColumnSelector.named(names);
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
