package io.firepanda.internal.plan.check;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.type.Family;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionDefinition;
import io.firepanda.internal.plan.function.SeriesFunctions;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Set;

/** What a window call must keep to besides its function's signature, whether it was written or loaded. */
public final class WindowRules {
    private WindowRules() {}

    /** @throws BindingException if the call breaks a rule */
    public static void check(ExprArena exprs, WindowCall window) {
        AggregateCall call = window.call();
        checkEdges(window.frame().start().edge(), window.frame().end().edge());
        if (call.function().equals("fill")) {
            List<SortKey> order = call.order().isEmpty() ? window.order() : call.order();
            if (order.size() != 1
                    || !hasDistances(call.type())
                    || !hasDistances(exprs.type(order.get(0).expression()))) {
                throw new BindingException(
                        "fill interpolates numbers or times along exactly one ORDER BY key of numbers or times");
            }
        } else if (call.function().equals("dense_rank") && !call.order().isEmpty()) {
            throw new BindingException("dense_rank takes no ORDER BY among its arguments");
        } else if (SeriesFunctions.NAMES.contains(call.function())) {
            int rowArguments = WindowFunction.rowArgumentsOf(call.function());
            if (!call.order().isEmpty()
                    || window.ignoreNulls()
                    || !window.frame().equals(WindowFrame.DEFAULT)) {
                throw new BindingException(
                        call.function() + " takes no frame, no IGNORE NULLS and no ORDER BY among its arguments");
            } else if (call.arguments().stream()
                    .skip(rowArguments)
                    .anyMatch(argument -> exprs.constantValue(argument) == null)) {
                throw new BindingException("The options of " + call.function() + " must be constants");
            }
        }
    }

    public static void checkEdges(WindowFrame.Edge start, WindowFrame.Edge end) {
        if (start == WindowFrame.Edge.UNBOUNDED_FOLLOWING
                || end == WindowFrame.Edge.UNBOUNDED_PRECEDING
                || start.compareTo(end) > 0) {
            throw new BindingException("A frame cannot run from " + start + " to " + end);
        }
    }

    /** Whether a function takes a call's IGNORE NULLS, DISTINCT and FILTER. */
    public static boolean takes(
            FunctionDefinition function, boolean hasArguments, boolean ignoreNulls, boolean isPlain) {
        return function instanceof WindowFunction window
                ? isPlain && (!ignoreNulls || (hasArguments && !window.name().equals("fill")))
                : function instanceof AggregateFunction && !ignoreNulls;
    }

    private static boolean hasDistances(DataType type) {
        return type.isNumeric()
                || Set.of(Family.TEMPORAL, Family.RESCALED_TIMESTAMP)
                        .contains(TypeDescriptor.of(type).family());
    }
}
