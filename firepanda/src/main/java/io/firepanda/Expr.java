package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.frame.Binning;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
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
public final class Expr extends ExprWindows implements Sortable {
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

    /** The same as {@link #as}, which is a keyword in Kotlin. */
    public Expr alias(String name) {
        return as(name);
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

    /** -1, 0 or 1. */
    public Expr sign() {
        return call("sign");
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

    /** The logarithm to a base. */
    public Expr log(double base) {
        return Exprs.call("log", base, this);
    }

    /** The exponential. */
    public Expr exp() {
        return call("exp");
    }

    /** The sine of an angle in radians. */
    public Expr sin() {
        return call("sin");
    }

    /** The cosine of an angle in radians. */
    public Expr cos() {
        return call("cos");
    }

    /** Whether this is NaN, which is a value and not NULL. */
    public Expr isNaN() {
        return call("isnan");
    }

    /** Whether this is neither infinite nor NaN. */
    public Expr isFinite() {
        return call("isfinite");
    }

    /** This value, or another in place of NaN. With null, aggregates then skip those rows. */
    public Expr fillNaN(@Nullable Object value) {
        return Exprs.when(isNaN()).then(value).otherwise(this);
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

    /** The value that a map has for this one, or else this one. Its keys and values may be null. */
    public Expr replace(Map<?, ?> replacements) {
        return replace(replacements, this);
    }

    /** The value that a map has for this one, or else {@code otherwise}. The result may have another type than this. */
    public Expr replace(Map<?, ?> replacements, @Nullable Object otherwise) {
        List<Expr> arms = new ArrayList<>();
        // Sorted, since the order of some maps changes from run to run, and would change the plan.
        replacements.entrySet().stream()
                .sorted(Comparator.comparing(entry -> String.valueOf(entry.getKey())))
                .forEach(entry -> {
                    arms.add(entry.getKey() == null ? isNull() : eq(entry.getKey()));
                    arms.add(of(entry.getValue()));
                });
        arms.add(of(otherwise));
        return replacements.isEmpty() ? combine(arms, parts -> parts.get(0)) : combine(arms, Unbound.Case::new);
    }

    /**
     * The bin of this number among those that some rising breaks divide, as an ENUM that sorts as the bins do. For the breaks 1 and 5 its
     * labels are {@code (-inf, 1]}, {@code (1, 5]} and {@code (5, inf]}. NULL and NaN are in no bin.
     */
    public Expr cut(double... breaks) {
        return cut(DoubleStream.of(breaks).boxed().toList());
    }

    /** As {@link #cut(double...)}. */
    public Expr cut(List<? extends Number> breaks) {
        return cut(breaks, Binning.intervals(breaks, false));
    }

    /** As {@link #cut(double...)}, with one more label than there are breaks. */
    public Expr cut(List<? extends Number> breaks, List<String> labels) {
        return wrap(Binning.cut(operand(), breaks, labels, false));
    }

    /** As {@link #cut(List)}, where a bin holds its lower edge and not its upper: {@code [1, 5)}. */
    public Expr cutLeftClosed(List<? extends Number> breaks) {
        return cutLeftClosed(breaks, Binning.intervals(breaks, true));
    }

    /** As {@link #cutLeftClosed(List)}, with one more label than there are breaks. */
    public Expr cutLeftClosed(List<? extends Number> breaks, List<String> labels) {
        return wrap(Binning.cut(operand(), breaks, labels, true));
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

    /** Columns that are given by name, as expressions, or as collections of those. */
    static Expr[] columns(Collection<?> columns) {
        return columns.stream()
                .flatMap(column -> column instanceof Collection<?> several
                        ? Stream.of(columns(several))
                        : Stream.of(column(column)))
                .toArray(Expr[]::new);
    }

    static Expr column(@Nullable Object column) {
        if (column instanceof String name) {
            return Exprs.col(name);
        } else if (column instanceof Expr expression) {
            return expression;
        }
        throw new BindingException("A column is a name or an Expr, not " + column + ". For a constant, use lit().");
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

    Expr wrap(Unbound outer) {
        return new Expr(outer, dependencies);
    }

    Expr booleanAsInteger() {
        return wrap(new Unbound.BooleanAsInteger(operand()));
    }

    private Expr compare(CompareOp op, @Nullable Object other) {
        return combine(all(this, other), parts -> new Unbound.Compare(op, parts.get(0), parts.get(1)));
    }

    Expr modify(String method, Dependencies more, UnaryOperator<Modifiers> change) {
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
