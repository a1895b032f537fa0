package io.firepanda;

import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/**
 * The functions of a list expression, from {@link Expr#list}. Positions count from 1, as in SQL, and negative ones from the
 * end. Wherever an {@code Object} is taken, it is an {@link Expr} or a Java value.
 */
public final class ListOps {
    private static final AtomicLong PLACEHOLDERS = new AtomicLong();

    private final Expr list;

    ListOps(Expr list) {
        this.list = list;
    }

    /** The number of elements. */
    public Expr length() {
        return list.call("array_length");
    }

    /** The element at a position, or NULL if there is none. */
    public Expr elementAt(Object position) {
        return list.call("list_extract", position);
    }

    /** The first element, or NULL if there is none. */
    public Expr first() {
        return elementAt(1);
    }

    /** The last element, or NULL if there is none. */
    public Expr last() {
        return elementAt(-1);
    }

    /** The elements between two positions, both included. */
    public Expr slice(Object first, Object last) {
        return list.call("list_slice", first, last);
    }

    /** Whether it holds a value. */
    public Expr contains(Object value) {
        return list.call("list_contains", value);
    }

    /** Ascending, with NULLs last. */
    public Expr sort() {
        return list.call("list_sort");
    }

    /** From last to first. */
    public Expr reverse() {
        return list.call("list_reverse");
    }

    /** Each element that is not NULL, once, in order of first occurrence. */
    public Expr distinct() {
        return list.call("list_distinct");
    }

    /** Followed by another list. */
    public Expr concat(Object other) {
        return list.call("list_concat", other);
    }

    /** The elements that are not NULL as one text, with a separator between them. */
    public Expr join(String separator) {
        return list.call("array_to_string", separator);
    }

    /** The sum of the elements. */
    public Expr sum() {
        return list.call("list_sum");
    }

    /** The mean of the elements. */
    public Expr avg() {
        return list.call("list_avg");
    }

    /** The least element. */
    public Expr min() {
        return list.call("list_min");
    }

    /** The greatest element. */
    public Expr max() {
        return list.call("list_max");
    }

    /** The middle element, or the mean of the two in the middle. */
    public Expr median() {
        return list.call("list_median");
    }

    /** The standard deviation of the elements, as a sample. */
    public Expr stddev() {
        return list.call("list_stddev_samp");
    }

    /** Whether any element is true. */
    public Expr any() {
        return list.call("list_bool_or");
    }

    /** Whether all elements that are not NULL are true. */
    public Expr all() {
        return list.call("list_bool_and");
    }

    /** Where a value first occurs, or NULL. */
    public Expr position(Object value) {
        return list.call("list_position", value);
    }

    /** The elements that another list has too, each once. */
    public Expr intersect(Object other) {
        return list.call("list_intersect", other);
    }

    /** A list of lists as one list. */
    public Expr flatten() {
        return list.call("flatten");
    }

    /** An expression of each element, which may also read the row's columns: {@code transform(e -> e.times(2))}. */
    public Expr transform(UnaryOperator<Expr> each) {
        return list.call("list_transform", lambda(each));
    }

    /** The elements for which a condition is true. */
    public Expr filter(UnaryOperator<Expr> condition) {
        return list.call("list_filter", lambda(condition));
    }

    /** The parameter is named once the body is known, so that it hides no name there and is the same on every run. */
    private static Expr lambda(UnaryOperator<Expr> function) {
        Unbound placeholder = Unbound.name("\0element " + PLACEHOLDERS.incrementAndGet());
        Expr body = function.apply(new Expr(placeholder, Dependencies.NONE));
        String parameter = "element";
        while (mentions(body.operand(), parameter)) {
            parameter += "_";
        }
        return new Expr(
                new Unbound.Lambda(List.of(parameter), replace(body.operand(), placeholder, Unbound.name(parameter))),
                body.dependencies());
    }

    private static boolean mentions(Unbound body, String name) {
        return body.anyMatch(part ->
                (part instanceof Unbound.Name column && column.parts().get(0).equalsIgnoreCase(name))
                        || (part instanceof Unbound.Lambda inner
                                && inner.parameters().stream().anyMatch(name::equalsIgnoreCase)));
    }

    private static Unbound replace(Unbound expression, Unbound target, Unbound replacement) {
        return expression.equals(target) ? replacement : expression.map(part -> replace(part, target, replacement));
    }
}
