package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that are written in terms of aggregates or UNNEST, and so are expanded before their arguments are bound. */
final class CompositeCalls {
    private CompositeCalls() {}

    /** What a call stands for, or null if its function is not one of these. */
    static @Nullable Unbound expand(Unbound.Call call) {
        return switch (call.function()) {
            case "weighted_avg", "wavg" ->
                weightedAverage(
                        call, arguments(call, 2).get(0), call.arguments().get(1));
            case "geomean", "geometric_mean" ->
                Unbound.call("exp", like(call, "avg", Unbound.call("ln", arguments(call, 1))));
            case "generate_subscripts" ->
                like(
                        call,
                        "unnest",
                        Unbound.call(
                                "generate_series",
                                new Unbound.Literal(Value.integer(1)),
                                Unbound.call("array_length", arguments(call, 2))));
            case "regexp_split_to_table" ->
                like(call, "unnest", Unbound.call("string_split_regex", arguments(call, 2)));
            default -> null;
        };
    }

    private static Unbound weightedAverage(Unbound.Call call, Unbound value, Unbound weight) {
        if (call.modifiers().distinct()) {
            throw new BindingException(call.function() + " does not take DISTINCT");
        }
        Unbound counted = new Unbound.Case(
                List.of(new Unbound.IsNull(value, true), weight, new Unbound.Literal(Value.integer(0))));
        return Unbound.call("/", like(call, "sum", Unbound.call("*", value, weight)), like(call, "sum", counted));
    }

    /** Another call with the same FILTER and OVER. */
    private static Unbound like(Unbound.Call call, String function, Unbound argument) {
        return new Unbound.Call(function, List.of(argument), call.modifiers());
    }

    private static List<Unbound> arguments(Unbound.Call call, int count) {
        if (call.arguments().size() != count) {
            throw new BindingException(call.function() + " takes " + count + (count == 1 ? " argument" : " arguments"));
        }
        return call.arguments();
    }
}
