package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.WindowFrame.Edge;
import io.firepanda.internal.plan.check.WindowRules;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionDefinition;
import io.firepanda.internal.plan.function.Macro;
import io.firepanda.internal.plan.function.ScalarFunction;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.internal.plan.guard.Nesting;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The window functions of a block. */
final class Windows {
    private final Context context;
    private final Map<String, Over> named;
    private final Map<WindowCall, Column> calls = new LinkedHashMap<>();

    Windows(Context context, Map<String, Over> named) {
        this.context = context;
        this.named = named;
    }

    boolean isEmpty() {
        return calls.isEmpty();
    }

    boolean makesAny(Set<ColumnId> columns) {
        return calls.values().stream().anyMatch(column -> columns.contains(column.id()));
    }

    ExprId bind(Unbound.Call call, Over written, Scope scope) {
        if (!scope.clause().allowsWindows()) {
            throw scope.clause().forbids("A window function");
        }
        Scope inner = scope.in(Clause.WINDOW).withLambdaParameters(Map.of());
        ExpressionBinder binder = new ExpressionBinder(context, inner);
        Over over = inherit(written, new HashSet<>());
        AggregateCall function = function(call, inner);
        List<ExprId> partition =
                binder.bindAll(over.partition()).stream().map(Operand::id).toList();
        List<SortKey> order = new ArrayList<>(binder.order(over.order()));
        WindowFrame frame = over.frame() == null ? WindowFrame.DEFAULT : frame(over.frame(), order, binder);
        WindowCall window =
                new WindowCall(function, call.modifiers().ignoreNulls(), partition, List.copyOf(order), frame);
        WindowRules.check(context.exprs, window);
        return context.exprs.column(
                calls.computeIfAbsent(window, absent -> context.arena.newColumn(call.function(), function.type())));
    }

    private AggregateCall function(Unbound.Call call, Scope scope) {
        Modifiers modifiers = call.modifiers();
        boolean plain = !modifiers.distinct() && modifiers.filter() == null;
        String name =
                plain && (call.function().equals("first") || call.function().equals("last"))
                        ? call.function() + "_value"
                        : call.function();
        FunctionDefinition function = Operations.function(name);
        CallBinder calls = new CallBinder(context, scope);
        boolean fits = WindowRules.takes(function, !call.arguments().isEmpty(), modifiers.ignoreNulls(), plain);
        if (fits && function instanceof AggregateFunction aggregate) {
            return calls.arguments(aggregate.name(), aggregate.typing(), call, scope);
        } else if (fits && function instanceof WindowFunction window) {
            return withConstants(calls.arguments(window.name(), window.typing(), call, scope), window.rowArguments());
        }
        throw new BindingException(
                function instanceof ScalarFunction || function instanceof Macro
                        ? name + " is neither an aggregate nor a window function, so it takes no OVER"
                        : name + " does not take " + (modifiers.ignoreNulls() ? "IGNORE NULLS" : "DISTINCT or FILTER"));
    }

    private AggregateCall withConstants(AggregateCall call, int first) {
        List<ExprId> arguments = new ArrayList<>(call.arguments());
        for (int index = first; index < arguments.size(); index++) {
            arguments.set(index, context.exprs.constant(context.operations.evaluate(arguments.get(index))));
        }
        return call.withArguments(arguments);
    }

    /** A window with the clauses of the named window that it extends. */
    private Over inherit(Over over, Set<String> seen) {
        if (over.base() == null) {
            return over;
        }
        Over definition = named.get(Identifiers.fold(over.base()));
        if (definition == null || !seen.add(Identifiers.fold(over.base()))) {
            throw new BindingException("There is no window named " + Identifiers.quote(over.base()) + "."
                    + Identifiers.suggestion(over.base(), named.keySet()));
        }
        Nesting.check(seen.size());
        Over base = inherit(definition, seen);
        boolean extended = !over.partition().isEmpty() || !over.order().isEmpty() || over.frame() != null;
        if ((extended && base.frame() != null)
                || (!over.partition().isEmpty() && !base.partition().isEmpty())
                || (!over.order().isEmpty() && !base.order().isEmpty())) {
            throw new BindingException("A window may add to " + Identifiers.quote(over.base())
                    + ", but not override its clauses or extend it if it has a frame");
        }
        return extended
                ? new Over(
                        null,
                        Lists.concat(base.partition(), over.partition()),
                        Lists.concat(base.order(), over.order()),
                        over.frame())
                : base;
    }

    /** Binds a frame. Under RANGE it casts the order's key, in place, to the type of the boundaries. */
    private WindowFrame frame(Over.Frame frame, List<SortKey> order, ExpressionBinder binder) {
        WindowRules.checkEdges(frame.start(), frame.end());
        if (frame.unit() == WindowFrame.Unit.RANGE && (frame.startOffset() != null || frame.endOffset() != null)) {
            order.replaceAll(this::withoutWrapping);
        }
        ExprId start = offset(frame.unit(), frame.start(), frame.startOffset(), order, binder);
        ExprId end = offset(frame.unit(), frame.end(), frame.endOffset(), order, binder);
        if (frame.unit() == WindowFrame.Unit.RANGE && (start != null || end != null)) {
            SortKey key = order.get(0);
            List<Operand> values = Stream.of(key.expression(), start, end)
                    .filter(Objects::nonNull)
                    .map(Operand::of)
                    .toList();
            List<ExprId> unified = context.operations.unify(values, "a RANGE frame");
            order.set(0, new SortKey(unified.get(0), key.descending(), key.nullsFirst()));
            start = start == null ? null : unified.get(1);
            end = end == null ? null : unified.get(unified.size() - 1);
        }
        return new WindowFrame(
                frame.unit(),
                new WindowFrame.Bound(frame.start(), start),
                new WindowFrame.Bound(frame.end(), end),
                frame.exclusion());
    }

    /** TIME wraps around at midnight, where a frame must end instead, so such a key becomes a TIMESTAMP of one day. */
    private SortKey withoutWrapping(SortKey key) {
        if (!context.exprs.type(key.expression()).equals(DataType.TIME)) {
            return key;
        }
        ExprId day = context.exprs.constant(new Value(DataType.DATE, 0L));
        return new SortKey(context.operations.call("+", day, key.expression()), key.descending(), key.nullsFirst());
    }

    private @Nullable ExprId offset(
            WindowFrame.Unit unit, Edge edge, @Nullable Unbound written, List<SortKey> order, ExpressionBinder binder) {
        if (written == null) {
            return null;
        } else if (unit != WindowFrame.Unit.RANGE) {
            return binder.bindAs(written, DataType.BIGINT);
        } else if (order.size() != 1) {
            throw new BindingException("A RANGE frame with an offset needs exactly one ORDER BY key");
        }
        Operand distance = Operand.of(binder.bind(written).id());
        if (context.exprs.type(distance.id()).equals(DataType.NULL)) {
            throw new BindingException("The offset of a RANGE frame cannot be NULL");
        }
        SortKey key = order.get(0);
        return context.operations.call(
                (edge == Edge.PRECEDING) == key.descending() ? "+" : "-",
                List.of(Operand.of(key.expression()), distance));
    }

    void plan(OperatorStack stack) {
        if (!calls.isEmpty()) {
            List<WindowCall> prepared = calls.keySet().stream()
                    .map(call -> call.mapExpressions(stack::prepare))
                    .toList();
            stack.push(new PlanNode.Window(stack.schemaWith(calls.values()), stack.top(), prepared));
        }
    }
}
