package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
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
            case "regr_count" ->
                new Unbound.Cast(like(call, "count", pair(arguments(call, 2))), DataType.UINTEGER, false);
            case "histogram", "histogram_exact" ->
                call.arguments().size() == 1 && call.function().equals("histogram")
                        ? null
                        : Unbound.call(
                                "histogram_bins",
                                like(call, "histogram", counted(call)),
                                like(call, "any_value", call.arguments().get(1)),
                                new Unbound.Literal(Value.of(call.function().equals("histogram_exact"))));
            case "json_group_array" -> jsonArray(call);
            case "json_group_structure" ->
                Unbound.call("json_extract", Unbound.call("json_structure", jsonArray(call)), Unbound.text("$[0]"));
            case "json_group_object" ->
                jsonObject(call, arguments(call, 2).get(0), call.arguments().get(1));
            default -> null;
        };
    }

    /** The first of two numbers, where neither is NULL. */
    private static Unbound pair(List<Unbound> numbers) {
        return new Unbound.Case(List.of(
                new Unbound.IsNull(new Unbound.Cast(numbers.get(1), DataType.DOUBLE, false), true),
                new Unbound.Cast(numbers.get(0), DataType.DOUBLE, false),
                new Unbound.Literal(Value.nullOf(DataType.NULL))));
    }

    private static Unbound jsonArray(Unbound.Call call) {
        return Unbound.call("to_json", like(call, "list", arguments(call, 1).get(0)));
    }

    /**
     * What a histogram with bins counts. Where the bins are the same for all rows, that is each value's bin, which
     * keeps the state small.
     */
    private static Unbound counted(Unbound.Call call) {
        Unbound bins = arguments(call, 2).get(1);
        boolean varies = bins.anyMatch(part -> !(part instanceof Unbound.Literal
                || part instanceof Unbound.Parameter
                || part instanceof Unbound.Cast
                || part instanceof Unbound.Call));
        return varies || call.modifiers().distinct() || call.function().equals("histogram_exact")
                ? call.arguments().get(0)
                : Unbound.call("histogram_bin", call.arguments());
    }

    /** Joins the insides of an object for each row, since a key may come twice. */
    private static Unbound jsonObject(Unbound.Call call, Unbound key, Unbound value) {
        Unbound object = Unbound.call("json_object", new Unbound.Cast(key, DataType.VARCHAR, false), value);
        Unbound members = like(
                call,
                "string_agg",
                Unbound.call(
                        "array_slice",
                        object,
                        new Unbound.Literal(Value.integer(2)),
                        new Unbound.Literal(Value.integer(-2))));
        return new Unbound.Cast(
                Unbound.call("||", Unbound.call("||", Unbound.text("{"), members), Unbound.text("}")),
                DataType.JSON,
                false);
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
