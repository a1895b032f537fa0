package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.internal.frame.Links;
import io.firepanda.internal.plan.CompareOp;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable expression, with SQL's types and three-valued logic. It is resolved by the verb that takes it. Wherever
 * an {@code Object} is taken, it is an {@code Expr} or a Java value: a string is a constant, never a column's name.
 */
public final class Expr implements Sortable {
    private final Unbound tree;
    private final Links links;

    Expr(Unbound tree, Links links) {
        this.tree = tree;
        this.links = links;
    }

    /** Names the column that this expression makes. */
    public Expr as(String name) {
        return new Expr(new Unbound.Aliased(operand(), name), links);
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
        return apply("+", other);
    }

    /** The difference. */
    public Expr minus(@Nullable Object other) {
        return apply("-", other);
    }

    /** The product. */
    public Expr times(@Nullable Object other) {
        return apply("*", other);
    }

    /** The quotient, which for integers and decimals is a DOUBLE. */
    public Expr div(@Nullable Object other) {
        return apply("/", other);
    }

    /** The quotient, which for integers is cut toward zero. */
    public Expr intDiv(@Nullable Object other) {
        return apply("//", other);
    }

    /** The remainder, with the sign of this value. */
    public Expr mod(@Nullable Object other) {
        return apply("%", other);
    }

    /** SQL's LIKE: {@code %} matches any text, and {@code _} one character. */
    public Expr like(@Nullable Object other) {
        return apply("like", other);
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
                        PlanArena.concat(List.of(this), all(values.toArray())),
                        parts -> new Unbound.InList(parts.get(0), parts.subList(1, parts.size())));
    }

    /** SQL's IN, over a frame of one column. */
    public Expr isIn(Frame<?> subquery) {
        return new Expr(
                new Unbound.Any(CompareOp.EQUAL, operand(), subquery.query().relation()),
                links.plus(subquery.query().links()));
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
        return new Expr(new Unbound.And(PlanArena.concat(terms, List.of(other.operand()))), links.plus(other.links));
    }

    /** SQL's OR. */
    public Expr or(Expr other) {
        List<Unbound> terms = operand() instanceof Unbound.Or or ? or.terms() : List.of(operand());
        return new Expr(new Unbound.Or(PlanArena.concat(terms, List.of(other.operand()))), links.plus(other.links));
    }

    /** SQL's NOT. */
    public Expr not() {
        return wrap(new Unbound.Not(operand()));
    }

    /** The negative. */
    public Expr negate() {
        return wrap(Unbound.call("-", operand()));
    }

    /** The sum of the values that are not NULL; NULL if there are none. */
    public Expr sum() {
        return wrap(Unbound.call("sum", operand()));
    }

    /** The mean of the values that are not NULL. */
    public Expr avg() {
        return wrap(Unbound.call("avg", operand()));
    }

    /** The least value. */
    public Expr min() {
        return wrap(Unbound.call("min", operand()));
    }

    /** The greatest value. */
    public Expr max() {
        return wrap(Unbound.call("max", operand()));
    }

    /** The number of values that are not NULL. */
    public Expr count() {
        return wrap(Unbound.call("count", operand()));
    }

    /** The number of different values that are not NULL. */
    public Expr countDistinct() {
        return count().distinct();
    }

    /** This aggregate over each different value once. */
    public Expr distinct() {
        return modify(
                "distinct",
                Links.NONE,
                old -> new Modifiers(true, old.order(), old.filter(), old.ignoreNulls(), old.over()));
    }

    /** This aggregate over only the rows for which a condition is true. */
    public Expr filter(Expr condition) {
        return modify("filter", condition.links, old -> old.withFilter(condition.operand()));
    }

    /** This aggregate over its rows in an order. */
    public Expr orderBy(Sortable... keys) {
        return modify("orderBy", SortOrder.links(keys), old -> old.withOrder(SortOrder.orderings(keys)));
    }

    /** This aggregate or window function over a window, with a value for each row. */
    public Expr over(Window window) {
        return modify("over", window.links(), old -> old.withOver(window.over()));
    }

    /** This aggregate over the rows that have the same values in these columns, with a value for each row. */
    public Expr over(String... partition) {
        return over(Window.ALL_ROWS.partitionBy(partition));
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

    Links links() {
        return links;
    }

    static Expr of(@Nullable Object value) {
        return value instanceof Expr expression
                ? expression
                : new Expr(new Unbound.Literal(FromJava.value(value)), Links.NONE);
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

    static Links links(List<Expr> expressions) {
        return expressions.stream().map(Expr::links).reduce(Links.NONE, Links::plus);
    }

    static Expr combine(List<Expr> parts, Function<List<Unbound>, Unbound> build) {
        return new Expr(build.apply(operands(parts)), links(parts));
    }

    private Expr wrap(Unbound outer) {
        return new Expr(outer, links);
    }

    private Expr apply(String function, @Nullable Object other) {
        return combine(all(this, other), parts -> Unbound.call(function, parts));
    }

    private Expr compare(CompareOp op, @Nullable Object other) {
        return combine(all(this, other), parts -> new Unbound.Compare(op, parts.get(0), parts.get(1)));
    }

    private Expr modify(String method, Links more, UnaryOperator<Modifiers> change) {
        if (!(operand() instanceof Unbound.Call call)) {
            throw new BindingException(
                    method + "() follows an aggregate or a window function, and " + this + " is neither");
        }
        Unbound changed = call.with(change.apply(call.modifiers()));
        return new Expr(
                tree instanceof Unbound.Aliased aliased ? new Unbound.Aliased(changed, aliased.name()) : changed,
                links.plus(more));
    }
}
