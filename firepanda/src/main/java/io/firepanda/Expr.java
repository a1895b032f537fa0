package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.WindowScopes;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.TemporalAmount;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable expression, with SQL's types and three-valued logic. It is resolved by the verb that takes it. Wherever
 * an {@code Object} is taken, it is an {@code Expr} or a Java value: a string is a constant, never a column's name.
 *
 * <p>{@link #shift}, {@link #diff}, {@link #cumulative}, {@link #rolling(long)} and their like go through the rows in the
 * frame's order, and keep it. They and the aggregates nest in any way: an aggregate inside another expression gives its value to
 * each row, as in {@code x.minus(x.avg()).abs().avg()}. {@link #over(String...)} confines all of them to each partition, and
 * {@link Grouping#agg} to each group.
 */
public final class Expr implements Sortable {
    private final Unbound tree;
    private final Dependencies dependencies;

    Expr(Unbound tree, Dependencies dependencies) {
        this.tree = tree;
        this.dependencies = dependencies;
    }

    /** Names the column that this expression makes. */
    public Expr as(String name) {
        return new Expr(new Unbound.Aliased(operand(), name), dependencies);
    }

    /** Converts to a type, or raises if a value cannot be converted. */
    public Expr cast(DataType type) {
        return wrap(new Unbound.Cast(operand(), type, false));
    }

    /** Converts to a type, with NULL where a value cannot be converted. */
    public Expr tryCast(DataType type) {
        return wrap(new Unbound.Cast(operand(), type, true));
    }

    /** The sum. Integers and decimals raise on overflow. */
    public Expr plus(@Nullable Object other) {
        return call("+", other);
    }

    /** The difference. */
    public Expr minus(@Nullable Object other) {
        return call("-", other);
    }

    /** The product. */
    public Expr times(@Nullable Object other) {
        return call("*", other);
    }

    /** The quotient, which for integers and decimals is a DOUBLE. */
    public Expr div(@Nullable Object other) {
        return call("/", other);
    }

    /** The quotient, which for integers is cut toward zero. */
    public Expr intDiv(@Nullable Object other) {
        return call("//", other);
    }

    /** The remainder, with the sign of this value. */
    public Expr mod(@Nullable Object other) {
        return call("%", other);
    }

    /** SQL's LIKE: {@code %} matches any text, and {@code _} one character. */
    public Expr like(@Nullable Object other) {
        return call("like", other);
    }

    /** Equal; NULL if either side is. */
    public Expr eq(@Nullable Object other) {
        return compare(CompareOp.EQUAL, other);
    }

    /** Not equal; NULL if either side is. */
    public Expr ne(@Nullable Object other) {
        return compare(CompareOp.NOT_EQUAL, other);
    }

    /** Less than. */
    public Expr lt(@Nullable Object other) {
        return compare(CompareOp.LESS, other);
    }

    /** Less than or equal. */
    public Expr le(@Nullable Object other) {
        return compare(CompareOp.LESS_OR_EQUAL, other);
    }

    /** Greater than. */
    public Expr gt(@Nullable Object other) {
        return compare(CompareOp.GREATER, other);
    }

    /** Greater than or equal. */
    public Expr ge(@Nullable Object other) {
        return compare(CompareOp.GREATER_OR_EQUAL, other);
    }

    /** Equal, where NULL equals NULL and nothing else: IS NOT DISTINCT FROM. */
    public Expr eqNullSafe(@Nullable Object other) {
        return compare(CompareOp.NOT_DISTINCT, other);
    }

    /** SQL's BETWEEN, which includes both ends. */
    public Expr between(@Nullable Object low, @Nullable Object high) {
        return combine(all(this, low, high), parts -> new Unbound.Between(parts.get(0), parts.get(1), parts.get(2)));
    }

    /** SQL's IN, over at least one value. */
    public Expr isIn(@Nullable Object... values) {
        return isIn(all(values));
    }

    /** SQL's IN, over any number of values. Nothing is in an empty collection. */
    public Expr isIn(Collection<?> values) {
        return values.isEmpty()
                ? of(false)
                : combine(
                        Lists.concat(List.of(this), all(values.toArray())),
                        parts -> new Unbound.InList(parts.get(0), parts.subList(1, parts.size())));
    }

    /** SQL's IN, over a frame of one column. */
    public Expr isIn(Frame<?> subquery) {
        return new Expr(
                new Unbound.Any(CompareOp.EQUAL, operand(), subquery.query().relation()),
                dependencies.plus(subquery.query().dependencies()));
    }

    /** Whether this is NULL. */
    public Expr isNull() {
        return wrap(new Unbound.IsNull(operand(), false));
    }

    /** Whether this is not NULL. */
    public Expr isNotNull() {
        return wrap(new Unbound.IsNull(operand(), true));
    }

    /** SQL's AND. */
    public Expr and(Expr other) {
        List<Unbound> terms = operand() instanceof Unbound.And and ? and.terms() : List.of(operand());
        return new Expr(
                new Unbound.And(Lists.concat(terms, List.of(other.operand()))), dependencies.plus(other.dependencies));
    }

    /** SQL's OR. */
    public Expr or(Expr other) {
        List<Unbound> terms = operand() instanceof Unbound.Or or ? or.terms() : List.of(operand());
        return new Expr(
                new Unbound.Or(Lists.concat(terms, List.of(other.operand()))), dependencies.plus(other.dependencies));
    }

    /** SQL's NOT. */
    public Expr not() {
        return wrap(new Unbound.Not(operand()));
    }

    /** The negative. */
    public Expr negate() {
        return call("-");
    }

    /** The absolute value. */
    public Expr abs() {
        return call("abs");
    }

    /** Rounded to some digits after the point, a half away from zero. */
    public Expr round(int digits) {
        return call("round", digits);
    }

    /** Rounded down. */
    public Expr floor() {
        return call("floor");
    }

    /** Rounded up. */
    public Expr ceil() {
        return call("ceil");
    }

    /** The square root. */
    public Expr sqrt() {
        return call("sqrt");
    }

    /** Raised to a power, as a DOUBLE. */
    public Expr pow(Object exponent) {
        return call("pow", exponent);
    }

    /** The natural logarithm. */
    public Expr ln() {
        return call("ln");
    }

    /** The exponential. */
    public Expr exp() {
        return call("exp");
    }

    /** Whether this is NaN, which is a value and not NULL. */
    public Expr isNaN() {
        return call("isnan");
    }

    /** This value, or the bound that it passes. NULL stays NULL. */
    public Expr clip(Object low, Object high) {
        return Exprs.when(lt(low)).then(low).when(gt(high)).then(high).otherwise(this);
    }

    /** This value, or another in place of NULL. */
    public Expr fillNull(Object value) {
        return call("coalesce", value);
    }

    /** This value, or NULL where it equals another. */
    public Expr nullIf(Object value) {
        return call("nullif", value);
    }

    /** A field of a struct. */
    public Expr field(String name) {
        return call("struct_extract", name);
    }

    /** The functions of text. */
    public StringOps str() {
        return new StringOps(this);
    }

    /** The functions of dates and times. */
    public DateTimeOps dt() {
        return new DateTimeOps(this);
    }

    /** The functions of JSON, which text is taken as too. */
    public JsonOps json() {
        return new JsonOps(this);
    }

    /** The functions of maps. */
    public MapOps map() {
        return new MapOps(this);
    }

    /** The functions of structs. */
    public StructOps struct() {
        return new StructOps(this);
    }

    /** The functions of lists. */
    public ListOps list() {
        return new ListOps(this);
    }

    /** The sum of the values that are not NULL; NULL if there are none. */
    public Expr sum() {
        return call("sum");
    }

    /** The mean of the values that are not NULL. */
    public Expr avg() {
        return call("avg");
    }

    /** The least value. */
    public Expr min() {
        return call("min");
    }

    /** The greatest value. */
    public Expr max() {
        return call("max");
    }

    /** The number of values that are not NULL. */
    public Expr count() {
        return call("count");
    }

    /** The number of different values that are not NULL. */
    public Expr countDistinct() {
        return count().distinct();
    }

    /** The middle value, or the mean of the two in the middle. */
    public Expr median() {
        return call("median");
    }

    /** The value below which a fraction of the values lie, interpolated between its neighbours. */
    public Expr quantile(double fraction) {
        return call("quantile_cont", fraction);
    }

    /** The standard deviation of a sample. */
    public Expr stddev() {
        return call("stddev_samp");
    }

    /** The variance of a sample. */
    public Expr variance() {
        return call("var_samp");
    }

    /** The first row's value, NULL or not, in the frame's order or that of {@link #orderBy}. */
    public Expr first() {
        return call("first");
    }

    /** The last row's value, NULL or not. */
    public Expr last() {
        return call("last");
    }

    /** The value in the row where a key is least. */
    public Expr minBy(Expr key) {
        return call("arg_min", key);
    }

    /** The value in the row where a key is greatest. */
    public Expr maxBy(Expr key) {
        return call("arg_max", key);
    }

    /** All the values as one list, NULLs included. */
    public Expr collectList() {
        return call("list");
    }

    /** This aggregate over each different value once. */
    public Expr distinct() {
        return modify(
                "distinct",
                Dependencies.NONE,
                old -> new Modifiers(true, old.order(), old.filter(), old.ignoreNulls(), old.over()));
    }

    /** This aggregate over only the rows for which a condition is true. */
    public Expr filter(Expr condition) {
        return modify("filter", condition.dependencies, old -> old.withFilter(condition.operand()));
    }

    /** This aggregate over its rows in an order. */
    public Expr orderBy(Sortable... keys) {
        return modify("orderBy", SortOrder.dependencies(keys), old -> old.withOrder(SortOrder.orderings(keys)));
    }

    /**
     * This expression with its aggregates and window functions computed over a window, with a value for each row. As in
     * SQL, the rows then come out in no promised order, unless the verb also has an expression that keeps it.
     */
    public Expr over(Window window) {
        return windowed(window.over(), window.dependencies());
    }

    /**
     * This expression computed within the rows that have the same values in these columns, with a value for each row. With
     * no columns it is over all rows. As in SQL, the rows come out in no promised order, unless the expression follows the
     * frame's order, as {@link #shift} does. An {@code over} inside the expression divides each partition further.
     */
    public Expr over(String... partition) {
        return operand().anyMatch(WindowScopes::isOpen)
                ? overKeepingOrder(partition)
                : over(Window.ALL_ROWS.partitionBy(partition));
    }

    /** As {@link #over(String...)}, and the frame always keeps its order, at the cost of a sort. */
    public Expr overKeepingOrder(String... partition) {
        return windowed(WindowScopes.open(Window.ALL_ROWS.partitionBy(partition).over()), Dependencies.NONE);
    }

    /** The value so many rows before, or after for a negative number; NULL where there is no such row. */
    public Expr shift(long rows) {
        List<Unbound> arguments = List.of(operand(), of(Math.abs(rows)).operand());
        return wrap(WindowScopes.call(rows < 0 ? "lead" : "lag", arguments, Over.ALL_ROWS, false));
    }

    /** This value less that of the row before. */
    public Expr diff() {
        return minus(shift(1));
    }

    /** This value, or in place of NULL the last one before it. */
    public Expr fillNullForward() {
        return nearest("last_value", Window.UNBOUNDED_PRECEDING, 0);
    }

    /** This value, or in place of NULL the first one after it. */
    public Expr fillNullBackward() {
        return nearest("first_value", 0, Window.UNBOUNDED_FOLLOWING);
    }

    /** The running sum; the same as {@code sum().cumulative()}. */
    public Expr cumSum() {
        return sum().cumulative();
    }

    /** This aggregate over each row and all before it, as in {@code max().cumulative()}. */
    public Expr cumulative() {
        return moving("cumulative", Window.ALL_ROWS.rowsBetween(Window.UNBOUNDED_PRECEDING, 0));
    }

    /** This aggregate over the last so many rows up to each, as in {@code avg().rolling(7)}. The first rows see fewer. */
    public Expr rolling(long rows) {
        if (rows < 1) {
            throw new BindingException("A rolling window needs at least one row, not " + rows);
        }
        return moving("rolling", Window.ALL_ROWS.rowsBetween(1 - rows, 0));
    }

    /**
     * This aggregate over the rows whose time is after each row's less {@code length}, and no later than that row's. The frame
     * need not be sorted.
     *
     * @param length a {@link Duration} or a {@link Period}
     */
    public Expr rolling(Expr time, TemporalAmount length) {
        return moving("rolling", Window.ALL_ROWS.orderBy(time).trailing(length));
    }

    /** The place of this value in ascending order, as {@link SortOrder#rank} gives it. */
    public Expr rank() {
        return asc().rank();
    }

    /** As {@link #rank}, with no gap after a tie. */
    public Expr denseRank() {
        return asc().denseRank();
    }

    /** Ascending, with NULLs last. */
    public SortOrder asc() {
        return new SortOrder(this, false, false);
    }

    /** Descending, with NULLs last. */
    public SortOrder desc() {
        return new SortOrder(this, true, false);
    }

    /** The expression much as SQL would write it. */
    @Override
    public String toString() {
        return tree instanceof Unbound.Aliased aliased
                ? SqlText.of(aliased.input()) + " AS " + Identifiers.quoteIfNeeded(aliased.name())
                : SqlText.of(tree);
    }

    Unbound tree() {
        return tree;
    }

    /** The tree without its name, which matters only to a whole column. */
    Unbound operand() {
        return tree.unaliased();
    }

    Dependencies dependencies() {
        return dependencies;
    }

    static Expr of(@Nullable Object value) {
        return value instanceof Expr expression
                ? expression
                : new Expr(new Unbound.Literal(FromJava.value(value)), Dependencies.NONE);
    }

    /** Java passes a lone null as the array itself. */
    static List<Expr> all(@Nullable Object @Nullable ... values) {
        return values == null
                ? List.of(of(null))
                : Stream.of(values).map(Expr::of).toList();
    }

    static List<Unbound> trees(List<Expr> expressions) {
        return expressions.stream().map(Expr::tree).toList();
    }

    static List<Unbound> operands(List<Expr> expressions) {
        return expressions.stream().map(Expr::operand).toList();
    }

    static Dependencies dependencies(List<Expr> expressions) {
        return expressions.stream().map(Expr::dependencies).reduce(Dependencies.NONE, Dependencies::plus);
    }

    static Expr combine(List<Expr> parts, Function<List<Unbound>, Unbound> build) {
        return new Expr(build.apply(operands(parts)), dependencies(parts));
    }

    /** The same expression, which adds these to the warnings of each frame that uses it. */
    Expr warning(List<String> messages) {
        return new Expr(tree, dependencies.plus(Dependencies.warning(messages)));
    }

    /** A call with this as its first argument. */
    Expr call(String function, @Nullable Object... others) {
        return combine(Lists.concat(List.of(this), all(others)), parts -> Unbound.call(function, parts));
    }

    private Expr nearest(String function, long start, long end) {
        return wrap(WindowScopes.call(
                function,
                List.of(operand()),
                Window.ALL_ROWS.rowsBetween(start, end).over(),
                true));
    }

    private Expr moving(String method, Window window) {
        Unbound moving = WindowScopes.supply(tree, window.over());
        if (moving.equals(tree)) {
            throw new BindingException(method + "() follows an aggregate, and " + this + " is none");
        }
        return new Expr(moving, dependencies.plus(window.dependencies()));
    }

    private Expr windowed(Over window, Dependencies more) {
        return operand().anyMatch(part -> WindowScopes.needsWindow(part) || WindowScopes.isWindow(part))
                ? new Expr(WindowScopes.within(tree, window), dependencies.plus(more))
                : modify("over", more, old -> old.withOver(window));
    }

    private Expr wrap(Unbound outer) {
        return new Expr(outer, dependencies);
    }

    private Expr compare(CompareOp op, @Nullable Object other) {
        return combine(all(this, other), parts -> new Unbound.Compare(op, parts.get(0), parts.get(1)));
    }

    private Expr modify(String method, Dependencies more, UnaryOperator<Modifiers> change) {
        if (!(operand() instanceof Unbound.Call call)) {
            throw new BindingException(
                    method + "() follows an aggregate or a window function, and " + this + " is neither");
        }
        Unbound changed = call.with(change.apply(call.modifiers()));
        return new Expr(
                tree instanceof Unbound.Aliased aliased ? new Unbound.Aliased(changed, aliased.name()) : changed,
                dependencies.plus(more));
    }
}
