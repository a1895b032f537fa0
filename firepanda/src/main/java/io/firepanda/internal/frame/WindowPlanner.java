package io.firepanda.internal.frame;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.SeriesFunctions;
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
 * Plans the window calls of one verb. SQL's windows cannot nest, do not see the rows in their input order, and return them sorted by
 * partition, while a dataframe's {@linkplain WindowScopes open windows} promise otherwise.
 *
 * <p>So a window call inside another, or inside an aggregate, becomes a hidden column of a SELECT below. And where a window would
 * reorder the rows, they are numbered first: the number is the last sort key of each window that depends on row order, and the
 * result is sorted by it. Expressions that SQL can run as they are keep SQL's plan.
 */
final class WindowPlanner {
    private static final Set<String> COUNT_ROWS = Set.of(
            "lag",
            "lead",
            "row_number",
            "ntile",
            SeriesFunctions.EWM_MEAN,
            SeriesFunctions.EWM_VARIANCE,
            SeriesFunctions.INTERPOLATE);
    private static final Set<String> PICK_A_ROW = Set.of("first_value", "last_value", "nth_value");
    private static final Over.Frame WHOLE_PARTITION = new Over.Frame(
            WindowFrame.Unit.ROWS,
            WindowFrame.Edge.UNBOUNDED_PRECEDING,
            null,
            WindowFrame.Edge.UNBOUNDED_FOLLOWING,
            null,
            WindowFrame.Exclusion.NONE);

    private final Query query;
    private final boolean isActive;
    private final boolean aggregates;
    private final @Nullable String rowNumber;
    /** The inner windows with the columns that hold them, each after those that it reads. */
    private final Map<Unbound, String> hoisted = new LinkedHashMap<>();

    private final List<Unbound> expressions;

    /** What a verb does with its expressions. */
    enum Use {
        /** Computes them for each row. */
        ROWS,
        /** Sorts by them, stably, whatever windows they have. */
        SORT,
        /** Computes them for each group, so that their outermost windows are over the groups. */
        GROUPS
    }

    WindowPlanner(Query query, List<Unbound> written, Use use) {
        this.query = query;
        this.isActive = (any(written, use == Use.SORT ? WindowScopes::isWindow : WindowScopes::isOpen)
                        || written.stream().anyMatch(WindowScopes::hasNestedWindow)
                        || disturbEachOther(written))
                && !expandsColumns(written);
        this.aggregates = use == Use.GROUPS;
        this.rowNumber = isActive && any(written, WindowPlanner::reorders) ? query.freeName("__row") : null;
        List<Unbound> rewritten = Unbound.mapAll(written, item -> isActive ? rewrite(item, false) : item);
        this.expressions = Unbound.mapAll(rewritten, item -> WindowScopes.closed(withoutHidden(item)));
    }

    /** What to compute in place of the written expressions. */
    List<Unbound> expressions() {
        return expressions;
    }

    /** As {@link #expressions}, each under the name of the item that it was made from. */
    List<Unbound> items(List<Unbound> written) {
        return IntStream.range(0, written.size())
                .mapToObj(index -> namedAs(written.get(index), expressions.get(index)))
                .toList();
    }

    /** An item that was rewritten would otherwise be named by its new text. One with COLUMNS is named as it is expanded. */
    static Unbound namedAs(Unbound written, Unbound rewritten) {
        boolean keepsName = written instanceof Unbound.Aliased
                || written instanceof Unbound.Star
                || written.equals(rewritten)
                || written.anyMatch(Unbound.Columns.class::isInstance);
        return keepsName ? rewritten : new Unbound.Aliased(rewritten, SqlText.of(written));
    }

    /** A SELECT of some items from the verb's input, whose rows are in the input's order. */
    Select select(List<Unbound> items, Relation input) {
        return Select.of(items, input(input)).withOrder(aggregates ? List.of() : inputOrder());
    }

    /** The verb's input with the hidden columns. For an aggregation it is back in order, which {@code first} and others read. */
    Relation input(Relation input) {
        if (aggregates && hoisted.isEmpty()) {
            return input;
        }
        Relation rows = rowNumber == null ? input : query.numbered(input, rowNumber);
        for (Map.Entry<Unbound, String> window : hoisted.entrySet()) {
            Unbound column = new Unbound.Aliased(WindowScopes.closed(window.getKey()), window.getValue());
            rows = query.tagged(Select.of(List.of(Unbound.Star.ALL, column), rows));
        }
        return aggregates && rowNumber != null ? query.tagged(Select.all(rows).withOrder(inputOrder())) : rows;
    }

    private List<Ordering> inputOrder() {
        return rowNumber == null ? List.of() : List.of(Ordering.ascending(Unbound.name(rowNumber)));
    }

    /** As {@link #select}, of the input's own columns. */
    Select selectAll(Relation input) {
        return select(List.of(withoutHidden(Unbound.Star.ALL)), input);
    }

    private Unbound rewrite(Unbound expression, boolean isInner) {
        boolean isWindow = WindowScopes.isWindow(expression);
        Unbound inner =
                expression.map(part -> rewrite(part, isInner || isWindow || WindowScopes.needsWindow(expression)));
        if (!(inner instanceof Unbound.Call call) || !isWindow) {
            return inner;
        } else if (isInner) {
            return Unbound.name(hoisted.computeIfAbsent(
                    inFrameOrder(call), absent -> query.freeName("__window" + (hoisted.size() + 1))));
        }
        return aggregates ? call : inFrameOrder(call);
    }

    /** Whether a call takes its order from the frame's rows, having none of its own. */
    static boolean followsRowOrder(Unbound expression) {
        return expression instanceof Unbound.Call call
                && WindowScopes.isOpen(call)
                && countsRows(call)
                && WindowScopes.windowOf(call).order().isEmpty();
    }

    private Unbound inFrameOrder(Unbound.Call call) {
        Over window = WindowScopes.windowOf(call);
        boolean seesWholePartition = window.order().isEmpty() && window.frame() == null && picksByOrder(call);
        if (rowNumber == null || !(seesWholePartition || countsRows(call))) {
            return call;
        }
        return WindowScopes.withWindow(
                call,
                new Over(
                        window.base(),
                        window.partition(),
                        Lists.concat(window.order(), List.of(Ordering.ascending(Unbound.name(rowNumber)))),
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
        } else if (any(written, WindowPlanner::reorders)
                && any(written, part -> WindowScopes.isOpen(part) && countsRows((Unbound.Call) part))) {
            throw new UnsupportedFeatureException(
                    "COLUMNS in a verb with a window that follows the frame's order is not supported. Use a ColumnSelector.");
        }
        return true;
    }

    /** Whether a window such as {@code last().over("k")} reads the row order, which the sort of another window may change. */
    private static boolean disturbEachOther(List<Unbound> written) {
        return any(
                written,
                part -> part instanceof Unbound.Call call
                        && WindowScopes.isWindow(call)
                        && WindowScopes.windowOf(call).order().isEmpty()
                        && (picksByOrder(call) || countsRows(call))
                        && any(written, other -> reorders(other) && !hasWindowOf(call, (Unbound.Call) other)));
    }

    private static boolean hasWindowOf(Unbound.Call call, Unbound.Call other) {
        return WindowScopes.windowOf(call).equals(WindowScopes.windowOf(other));
    }

    private static boolean reorders(Unbound expression) {
        return expression instanceof Unbound.Call call
                && WindowScopes.isWindow(call)
                && !(WindowScopes.windowOf(call).partition().isEmpty()
                        && WindowScopes.windowOf(call).order().isEmpty());
    }

    private static boolean countsRows(Unbound.Call call) {
        Over.Frame frame = WindowScopes.windowOf(call).frame();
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
