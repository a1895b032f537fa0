package io.firepanda.internal.frame;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives the window calls of a dataframe expression their partitions.
 *
 * <p>The window of {@code shift}, {@code rolling} and their like is <em>open</em>: a later {@code over} may add an order and a
 * frame to it, and otherwise {@link WindowPlanner} makes it follow the dataframe's row order. A window that was written in full, as in
 * SQL, takes only the partition of a later {@code over}.
 *
 * <p>An aggregate in the arguments of a window call is left without a window until the verb is known. In {@code agg} it is the
 * group's, as in SQL's {@code sum(sum(x)) OVER ()}. In other verbs {@link #broadcast} gives it the partition of that call.
 */
public final class WindowScopes {
    /** An open window extends the named window that has no name, which no SQL text can write. */
    private static final String OPEN = "";

    private WindowScopes() {}

    public static Over open(Over window) {
        return new Over(OPEN, window.partition(), window.order(), window.frame());
    }

    /** A call over an open window. */
    public static Unbound call(String function, List<Unbound> arguments, Over window, boolean ignoreNulls) {
        return new Unbound.Call(function, arguments, new Modifiers(false, List.of(), null, ignoreNulls, open(window)));
    }

    /** {@code expression.over(window)}: the outermost aggregates get the window, and all window calls get its partition. */
    public static Unbound within(Unbound expression, Over window) {
        if (!(expression instanceof Unbound.Call call) || !(isWindow(call) || needsWindow(call))) {
            return expression.map(part -> within(part, window));
        }
        Over unframed = new Over(OPEN, window.partition(), window.order(), null);
        Over own = call.modifiers().over();
        boolean hasNoScopeYet = isOpen(call) && windowOf(call).partition().isEmpty();
        Unbound.Call inner =
                mapArguments(call, part -> hasNoScopeYet ? within(part, unframed) : confine(part, unframed));
        Over whole = own == null ? window : nest(own, window);
        boolean readsOpenWindow = inner.children().stream().anyMatch(part -> part.anyMatch(WindowScopes::isOpen));
        boolean keepsOrder = readsOpenWindow || OPEN.equals(window.base());
        return withWindow(inner, keepsOrder && whole.base() == null ? open(whole) : whole);
    }

    /** Gives an open window to the outermost calls that have none, and changes no other. */
    public static Unbound supply(Unbound expression, Over window) {
        if (needsWindow(expression)) {
            return withWindow((Unbound.Call) expression, open(window));
        }
        return isWindow(expression) ? expression : expression.map(part -> supply(part, window));
    }

    /** Makes each outermost aggregate that has no window NULL unless it sees so many rows in which none of its arguments is NULL. */
    public static Unbound requireRows(Unbound expression, long rows) {
        if (!needsWindow(expression)) {
            return isWindow(expression) ? expression : expression.map(part -> requireRows(part, rows));
        }
        Unbound.Call call = (Unbound.Call) expression;
        List<Unbound> conditions = new ArrayList<>(Lists.map(call.arguments(), Syntax::isNotNull));
        if (call.modifiers().filter() != null) {
            conditions.add(call.modifiers().filter());
        }
        Unbound.Call count = Unbound.call("count");
        Unbound seen =
                conditions.isEmpty() ? count : count.with(Modifiers.NONE.withFilter(new Unbound.And(conditions)));
        return Syntax.when(new Unbound.Compare(CompareOp.GREATER_OR_EQUAL, seen, Syntax.bigint(rows)), call);
    }

    /** As {@link #within} for a window without a frame, but aggregates that have no window stay as they are. */
    static Unbound confine(Unbound expression, Over window) {
        if (!(expression instanceof Unbound.Call call) || isAggregate(call) || !(isWindow(call) || needsWindow(call))) {
            return expression.map(part -> confine(part, window));
        }
        return withWindow(
                mapArguments(call, part -> confine(part, window)),
                isWindow(call) ? nest(windowOf(call), window) : open(window));
    }

    /**
     * Turns each aggregate into a window call, so that it has a value for each row. One in the arguments of a window call is over
     * that call's partition, and any other over {@code partition}.
     *
     * @param isLocal whether a call is of this verb's rows, and not of an enclosing frame's
     */
    static Unbound broadcast(Unbound expression, List<Unbound> partition, Predicate<Unbound> isLocal) {
        if (!(expression instanceof Unbound.Call call) || !(isWindow(call) || needsWindow(call))) {
            return expression.map(part -> broadcast(part, partition, isLocal));
        } else if (!isWindow(call) && !isLocal.test(call)) {
            return call;
        }
        Over window = isWindow(call)
                ? mapKeys(windowOf(call), key -> broadcast(key, List.of(), isLocal))
                : new Over(OPEN, partition, List.of(), null);
        return withWindow(mapArguments(call, part -> broadcast(part, window.partition(), isLocal)), window);
    }

    /** A call's own window inside another. Its keys are computed within the outer one too. */
    private static Over nest(Over own, Over outer) {
        Over unframed = new Over(OPEN, outer.partition(), outer.order(), null);
        Over inner = mapKeys(own, key -> within(key, unframed));
        boolean isOpen = OPEN.equals(own.base());
        return new Over(
                own.base(),
                Lists.concat(outer.partition(), inner.partition()),
                isOpen && own.order().isEmpty() ? outer.order() : inner.order(),
                isOpen && own.frame() == null ? outer.frame() : own.frame());
    }

    private static Over mapKeys(Over window, UnaryOperator<Unbound> rewrite) {
        return new Over(
                window.base(),
                Unbound.mapAll(window.partition(), rewrite),
                Lists.map(window.order(), order -> order.withKey(rewrite.apply(order.key()))),
                window.frame());
    }

    /** The call without its window, and with its arguments, FILTER and ORDER BY rewritten. */
    private static Unbound.Call mapArguments(Unbound.Call call, UnaryOperator<Unbound> rewrite) {
        return (Unbound.Call) withWindow(call, null).map(rewrite);
    }

    /** The expression as SQL has it, with no window left open. */
    static Unbound closed(Unbound expression) {
        Unbound inner = expression.map(WindowScopes::closed);
        if (inner instanceof Unbound.Call call && isOpen(call)) {
            Over window = windowOf(call);
            return withWindow(call, new Over(null, window.partition(), window.order(), window.frame()));
        }
        return inner;
    }

    public static boolean isOpen(Unbound expression) {
        return expression instanceof Unbound.Call call
                && isWindow(call)
                && OPEN.equals(windowOf(call).base());
    }

    /** Whether a window call is an operand, at any depth, of a window call or an aggregate. SQL allows neither. */
    static boolean hasNestedWindow(Unbound expression) {
        return expression.anyMatch(outer -> (isWindow(outer) || needsWindow(outer))
                && outer.children().stream().anyMatch(part -> part.anyMatch(WindowScopes::isWindow)));
    }

    public static boolean isWindow(Unbound expression) {
        return expression instanceof Unbound.Call call && call.modifiers().over() != null;
    }

    /** Whether this is a call of an aggregate or a window function that has no window yet. */
    public static boolean needsWindow(Unbound expression) {
        return isAggregate(expression)
                || (!isWindow(expression)
                        && expression instanceof Unbound.Call call
                        && FunctionRegistry.builtIn().find(call.function()) instanceof WindowFunction);
    }

    /** Whether this is a call of an aggregate that has no window. */
    static boolean isAggregate(Unbound expression) {
        return !isWindow(expression)
                && expression instanceof Unbound.Call call
                && (FunctionRegistry.builtIn().find(call.function()) instanceof AggregateFunction
                        || FunctionRegistry.isAggregateByExpansion(call.function()));
    }

    static Over windowOf(Unbound.Call call) {
        return requireNonNull(call.modifiers().over());
    }

    static Unbound.Call withWindow(Unbound.Call call, @Nullable Over window) {
        return call.with(call.modifiers().withOver(window));
    }
}
