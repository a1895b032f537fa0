package io.firepanda.internal.frame;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.List;

/**
 * The windows of dataframe expressions such as {@code shift} and {@code rolling}. Unlike SQL's they are open: a later
 * {@code over} adds a partition and an order to them, and {@link RowOrder} supplies the frame's own order for the rest.
 */
public final class OpenWindows {
    /** An open window extends the named window that has no name, which no SQL text can write. */
    private static final String OPEN = "";

    private OpenWindows() {}

    public static Over open(Over window) {
        return new Over(OPEN, window.partition(), window.order(), window.frame());
    }

    /** A call over an open window. */
    public static Unbound call(String function, List<Unbound> arguments, Over window, boolean ignoreNulls) {
        return new Unbound.Call(function, arguments, new Modifiers(false, List.of(), null, ignoreNulls, open(window)));
    }

    /**
     * An expression as it is computed within a window: its aggregates get that window, and its open windows are completed
     * from it. An aggregate among the arguments of a call that gets its window here stays the group's, as in SQL.
     */
    public static Unbound within(Unbound expression, Over window) {
        if (!(expression instanceof Unbound.Call call) || !(isWindow(call) || needsWindow(call))) {
            return expression.map(part -> within(part, window));
        }
        Over unframed = new Over(OPEN, window.partition(), window.order(), null);
        Unbound.Call inner =
                (Unbound.Call) call.map(part -> isOpen(call) ? within(part, unframed) : complete(part, unframed));
        Over own = inner.modifiers().over();
        Over whole = own == null ? window : isOpen(call) ? merge(own, window) : own;
        boolean readsOpenWindow = inner.children().stream().anyMatch(part -> part.anyMatch(OpenWindows::isOpen));
        return withWindow(inner, readsOpenWindow ? open(whole) : whole);
    }

    /** Gives an open window to the outermost calls that have none, and changes no other. */
    public static Unbound supply(Unbound expression, Over window) {
        if (needsWindow(expression)) {
            return withWindow((Unbound.Call) expression, open(window));
        }
        return isWindow(expression) ? expression : expression.map(part -> supply(part, window));
    }

    /** Completes the open windows of an expression, and leaves its aggregates alone. */
    static Unbound complete(Unbound expression, Over window) {
        Unbound inner = expression.map(part -> complete(part, window));
        return inner instanceof Unbound.Call call && isOpen(call)
                ? withWindow(call, merge(windowOf(call), window))
                : inner;
    }

    private static Over merge(Over own, Over outer) {
        return new Over(
                OPEN,
                PlanArena.concat(outer.partition(), own.partition()),
                own.order().isEmpty() ? outer.order() : own.order(),
                own.frame() == null ? outer.frame() : own.frame());
    }

    /** The expression as SQL has it, with no window left open. */
    static Unbound closed(Unbound expression) {
        Unbound inner = expression.map(OpenWindows::closed);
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

    /** Whether this is a call whose window a further {@code over} replaces: SQL's, or one that is only a partition. */
    public static boolean isWhole(Unbound expression) {
        if (!(expression instanceof Unbound.Call call) || !isWindow(call)) {
            return false;
        }
        Over window = windowOf(call);
        return !isOpen(call) || (!window.partition().isEmpty() && window.order().isEmpty() && window.frame() == null);
    }

    static boolean isWindow(Unbound expression) {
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

    static Unbound.Call withWindow(Unbound.Call call, Over window) {
        return call.with(call.modifiers().withOver(window));
    }
}
