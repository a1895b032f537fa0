package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Prepares one verb's expressions so that their {@linkplain OpenWindows open windows} see the rows in the frame's order,
 * and so that the rows leave in it. SQL does neither: a window sorts its rows by partition.
 *
 * <p>Where a window would reorder the rows, they are numbered first. The number breaks the ties of each window that counts
 * rows, and sorts the result. A window inside another, or inside an aggregate, is computed by a SELECT of its own.
 * Expressions without an open window are left as they are.
 */
final class RowOrder {
    private static final Set<String> COUNT_ROWS = Set.of("lag", "lead", "row_number", "ntile");
    private static final Set<String> PICK_A_ROW = Set.of("first_value", "last_value", "nth_value");
    private static final Over.Frame WHOLE_PARTITION = new Over.Frame(
            WindowFrame.Unit.ROWS,
            WindowFrame.Edge.UNBOUNDED_PRECEDING,
            null,
            WindowFrame.Edge.UNBOUNDED_FOLLOWING,
            null,
            WindowFrame.Exclusion.NONE);

    private final Query query;
    private final List<Unbound> groupKeys;
    private final boolean isActive;
    private final boolean aggregates;
    private final @Nullable String rowNumber;
    /** The inner windows with the columns that hold them, each after those that it reads. */
    private final Map<Unbound, String> hoisted = new LinkedHashMap<>();

    private final List<Unbound> expressions;

    RowOrder(Query query, List<Unbound> written) {
        this(query, written, List.of());
    }

    /** For the aggregates of a grouping, inside which a window is over the rows of one group. */
    RowOrder(Query query, List<Unbound> written, List<Unbound> groupKeys) {
        this.query = query;
        this.groupKeys = groupKeys;
        this.isActive = any(written, OpenWindows::isOpen) && !expandsColumns(written);
        this.aggregates = !groupKeys.isEmpty() || any(written, OpenWindows::needsWindow);
        this.rowNumber =
                isActive && (!groupKeys.isEmpty() || any(written, RowOrder::reorders)) ? query.freeName("__row") : null;
        List<Unbound> rewritten = Unbound.mapAll(written, item -> isActive ? rewrite(item, false) : item);
        this.expressions = Unbound.mapAll(rewritten, item -> OpenWindows.closed(withoutHidden(item)));
    }

    /** What to compute in place of the written expressions. */
    List<Unbound> expressions() {
        return expressions;
    }

    /** As {@link #expressions}, under the names that the written ones would have had. */
    List<Unbound> items(List<Unbound> written) {
        return IntStream.range(0, written.size())
                .mapToObj(index -> written.get(index) instanceof Unbound.Aliased
                                || !isActive
                                || !written.get(index).anyMatch(OpenWindows::isWindow)
                        ? expressions.get(index)
                        : new Unbound.Aliased(expressions.get(index), SqlText.of(written.get(index))))
                .toList();
    }

    /** A SELECT of some items from the verb's input, whose rows are in the input's order. */
    Select select(List<Unbound> items, Relation input) {
        Relation rows = rowNumber == null ? input : query.numbered(input, rowNumber);
        for (Map.Entry<Unbound, String> window : hoisted.entrySet()) {
            Unbound column = new Unbound.Aliased(OpenWindows.closed(window.getKey()), window.getValue());
            rows = query.tagged(Select.of(List.of(Unbound.Star.ALL, column), rows));
        }
        List<Ordering> order = rowNumber == null ? List.of() : List.of(Ordering.ascending(Unbound.name(rowNumber)));
        if (aggregates && rowNumber != null) {
            return Select.of(
                    items,
                    hoisted.isEmpty() ? input : query.tagged(Select.all(rows).withOrder(order)));
        }
        return Select.of(items, rows).withOrder(order);
    }

    /** As {@link #select}, of the input's own columns. */
    Select selectAll(Relation input) {
        return select(List.of(withoutHidden(Unbound.Star.ALL)), input);
    }

    private Unbound rewrite(Unbound expression, boolean isInner) {
        boolean isWindow = OpenWindows.isWindow(expression);
        if (!isInner && OpenWindows.needsWindow(expression)) {
            Over group = new Over(null, groupKeys, List.of(), null);
            return expression.map(part -> rewrite(OpenWindows.complete(part, group), true));
        }
        Unbound inner = expression.map(part -> rewrite(part, isInner || isWindow));
        if (!(inner instanceof Unbound.Call call) || !isWindow) {
            return inner;
        } else if (isInner) {
            return Unbound.name(hoisted.computeIfAbsent(
                    inFrameOrder(call), absent -> query.freeName("__window" + (hoisted.size() + 1))));
        } else if (!aggregates) {
            return inFrameOrder(call);
        } else if (!groupKeys.isEmpty()
                && OpenWindows.isOpen(call)
                && countsRows(call)
                && OpenWindows.windowOf(call).order().isEmpty()) {
            throw new BindingException("Groups have no order for " + SqlText.of(expression)
                    + " to follow. Sort them first, or give over() an order.");
        }
        return call;
    }

    private Unbound inFrameOrder(Unbound.Call call) {
        Over window = OpenWindows.windowOf(call);
        boolean seesWholePartition = window.order().isEmpty() && window.frame() == null && picksByOrder(call);
        if (rowNumber == null || !(seesWholePartition || countsRows(call))) {
            return call;
        }
        return OpenWindows.withWindow(
                call,
                new Over(
                        window.base(),
                        window.partition(),
                        PlanArena.concat(window.order(), List.of(Ordering.ascending(Unbound.name(rowNumber)))),
                        seesWholePartition ? WHOLE_PARTITION : window.frame()));
    }

    private Unbound withoutHidden(Unbound item) {
        if (!(item.unaliased() instanceof Unbound.Star star)
                || !star.qualifier().isEmpty()) {
            return item;
        }
        List<Unbound.Name> exclude = new ArrayList<>(star.exclude());
        hoisted.values().forEach(name -> exclude.add(Unbound.name(name)));
        if (rowNumber != null && !(aggregates && hoisted.isEmpty())) {
            exclude.add(Unbound.name(rowNumber));
        }
        Unbound visible = new Unbound.Star(List.of(), List.copyOf(exclude), star.replace(), star.rename());
        return item instanceof Unbound.Aliased aliased ? new Unbound.Aliased(visible, aliased.name()) : visible;
    }

    /** SQL's COLUMNS would match the added columns too, so beside it windows are SQL's, and none may need the order. */
    private static boolean expandsColumns(List<Unbound> written) {
        if (!any(written, Unbound.Columns.class::isInstance)) {
            return false;
        } else if (any(written, RowOrder::reorders)
                && any(written, part -> OpenWindows.isOpen(part) && countsRows((Unbound.Call) part))) {
            throw new UnsupportedFeatureException(
                    "COLUMNS in a verb with a window that follows the frame's order is not supported. Use a ColumnSelector.");
        }
        return true;
    }

    private static boolean reorders(Unbound expression) {
        return expression instanceof Unbound.Call call
                && OpenWindows.isWindow(call)
                && !(OpenWindows.windowOf(call).partition().isEmpty()
                        && OpenWindows.windowOf(call).order().isEmpty());
    }

    private static boolean countsRows(Unbound.Call call) {
        Over.Frame frame = OpenWindows.windowOf(call).frame();
        return COUNT_ROWS.contains(call.function()) || (frame != null && frame.unit() == WindowFrame.Unit.ROWS);
    }

    private static boolean picksByOrder(Unbound.Call call) {
        return PICK_A_ROW.contains(call.function())
                || (FunctionRegistry.builtIn().find(call.function()) instanceof AggregateFunction aggregate
                        && aggregate.isOrderSensitive());
    }

    private static boolean any(List<Unbound> expressions, Predicate<Unbound> test) {
        return expressions.stream().anyMatch(expression -> expression.anyMatch(test));
    }
}
