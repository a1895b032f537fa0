package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.function.Macro.Term;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;

/** Functions that are written in terms of others. */
final class Macros {
    private static final List<String> LIST_AGGREGATES = List.of(
            "any_value",
            "approx_count_distinct",
            "avg",
            "bit_and",
            "bit_or",
            "bit_xor",
            "bool_and",
            "bool_or",
            "count",
            "entropy",
            "first",
            "histogram",
            "kurtosis",
            "kurtosis_pop",
            "last",
            "mad",
            "max",
            "median",
            "min",
            "mode",
            "product",
            "sem",
            "skewness",
            "stddev_pop",
            "stddev_samp",
            "string_agg",
            "sum",
            "var_pop",
            "var_samp");

    private static final Value MINUTE_NANOS = Value.bigint(60_000_000_000L);

    private final FunctionRegistry registry;

    private Macros(FunctionRegistry registry) {
        this.registry = registry;
    }

    static void register(FunctionRegistry registry) {
        Macros macros = new Macros(registry);
        macros.general();
        macros.session();
        macros.lists();
    }

    private void general() {
        registry.macro("if", 3, call -> call.when(call.get(0), call.get(1), call.get(2)));
        registry.macro("ifnull", 2, call -> call.coalesce(call.get(0), call.get(1)));
        registry.macro(
                "nullif",
                2,
                call -> call.when(
                        call.compare(CompareOp.EQUAL, call.get(0), call.get(1)), call.nothing(), call.get(0)));
        registry.macro("typeof", 1, call -> call.text(call.type(0).toString()));
        registry.macro("cast_to_type", 2, Macros::castToType);
        registry.macro(
                "can_cast_implicitly",
                2,
                call -> call.constant(Value.of(Coercion.implicitCost(call.type(0), call.type(1)) != Coercion.NONE)));
        registry.macro(
                "pg_typeof", 1, call -> call.text(Identifiers.fold(call.type(0).toString())));
        registry.macro("pi", 0, call -> call.constant(new Value(DataType.DOUBLE, Math.PI)));
        registry.macro("fdiv", 2, call -> call.of("floor", call.of("/", call.get(0), call.get(1))));
        registry.macro(
                "fmod",
                2,
                call -> call.of(
                        "-", call.get(0), call.of("*", call.get(1), call.of("fdiv", call.get(0), call.get(1)))));
        registry.macro("date_add", 2, call -> call.of("+", call.get(0), call.get(1)));
        registry.macro("days_in_month", 1, call -> call.of("day", call.of("last_day", call.get(0))));
        registry.macro("ago", 1, call -> call.of("-", call.of("now"), call.cast(call.get(0), DataType.INTERVAL)));
        registry.macro(
                "nanosecond",
                1,
                call -> call.type(0).equals(DataType.TIMESTAMP_NS)
                        ? call.of(
                                "%",
                                call.of(
                                        "+",
                                        call.of("%", call.of("epoch_ns", call.get(0)), call.constant(MINUTE_NANOS)),
                                        call.constant(MINUTE_NANOS)),
                                call.constant(MINUTE_NANOS))
                        : call.of("*", call.of("microsecond", call.get(0)), call.integer(1000)));
        registry.macro("not_like_escape", 3, call -> call.not(call.resolver().call("like", call.arguments())));
        registry.macro("not_ilike_escape", 3, call -> call.not(call.resolver().call("ilike", call.arguments())));
        registry.add(new Macro(
                "overlay",
                (resolver, arguments) -> arguments.size() == 3 || arguments.size() == 4
                        ? overlay(new MacroCall(resolver, arguments))
                        : null));
        registry.macro("date", 1, call -> call.cast(call.get(0), DataType.DATE));
        registry.macro(
                "split_part",
                3,
                call -> call.when(
                        call.isNull(call.get(0)),
                        call.nothing(),
                        call.isNull(call.get(1)),
                        call.nothing(),
                        call.isNull(call.get(2)),
                        call.nothing(),
                        call.coalesce(
                                call.of(
                                        "array_extract",
                                        call.of("string_split", call.get(0), call.get(1)),
                                        call.get(2)),
                                call.text(""))));
        registry.macro("struct_position struct_indexof", 2, Macros::structPosition);
        registry.macro(
                "struct_contains struct_has",
                2,
                call -> call.when(
                        call.isNull(call.get(0)),
                        call.nothing(),
                        call.isNull(call.get(1)),
                        call.nothing(),
                        call.compare(
                                CompareOp.GREATER,
                                call.coalesce(structPosition(call), call.integer(0)),
                                call.integer(0))));
    }

    private void lists() {
        registry.macro(
                "list_append array_append array_push_back",
                2,
                call -> call.of("list_concat", call.get(0), call.of("list_value", call.get(1))));
        registry.macro(
                "list_prepend array_prepend",
                2,
                call -> call.of("list_concat", call.of("list_value", call.get(0)), call.get(1)));
        registry.macro("array_push_front", 2, call -> call.of("list_prepend", call.get(1), call.get(0)));
        registry.macro(
                "array_pop_front", 1, call -> call.of("array_slice", call.get(0), call.integer(2), call.integer(-1)));
        registry.macro(
                "array_pop_back", 1, call -> call.of("array_slice", call.get(0), call.integer(1), call.integer(-2)));
        registry.macro(
                "list_reverse array_reverse",
                1,
                call -> call.of("array_slice", call.get(0), call.integer(-1), call.integer(1), call.integer(-1)));
        registry.macro(
                "list_unique array_unique",
                1,
                call -> call.cast(call.of("length", call.of("list_distinct", call.get(0))), DataType.UBIGINT));
        registry.macro("<@", 2, call -> call.of("list_has_all", call.get(1), call.get(0)));
        registry.macro("array_to_string", 2, call -> join(call, call.get(1)));
        registry.add(new Macro("array_to_string_comma_default", (resolver, arguments) -> {
            MacroCall call = new MacroCall(resolver, arguments);
            return arguments.isEmpty() || arguments.size() > 2
                    ? null
                    : join(call, arguments.size() == 2 ? call.get(1) : call.text(","));
        }));
        for (String aggregate : LIST_AGGREGATES) {
            registry.macro(
                    "list_" + aggregate, 1, call -> call.of("list_aggregate", call.get(0), call.text(aggregate)));
        }
    }

    private static Term castToType(MacroCall call) {
        if (call.type(1).equals(DataType.NULL)) {
            throw new BindingException("cast_to_type needs a typed second argument, not a bare NULL");
        }
        return call.cast(call.get(0), call.type(1));
    }

    /** Without a count, or with a negative one, as many characters go as come in. */
    private static Term overlay(MacroCall call) {
        Term inserted = call.of("length", call.get(1));
        Term removed = call.arguments().size() < 4
                ? inserted
                : call.when(call.compare(CompareOp.LESS, call.get(3), call.integer(0)), inserted, call.get(3));
        Term head = call.of(
                "left", call.get(0), call.of("greatest", call.of("-", call.get(2), call.integer(1)), call.integer(0)));
        return call.of(
                "||",
                call.of("||", head, call.get(1)),
                call.of("substring", call.get(0), call.of("+", call.get(2), removed)));
    }

    private static Term join(MacroCall call, Term separator) {
        Term texts = call.cast(call.get(0), DataType.list(DataType.VARCHAR));
        return call.when(
                call.compare(CompareOp.EQUAL, call.of("length", texts), call.integer(0)),
                call.text(""),
                call.of("list_aggregate", texts, call.text("string_agg"), call.coalesce(separator, call.text(","))));
    }

    /** Fields of a type that does not mix with the target's cannot hold it. */
    private static Term structPosition(MacroCall call) {
        DataType tuple = call.type(0);
        if (!tuple.isTuple() && !tuple.equals(DataType.NULL)) {
            throw new BindingException("Only a tuple, such as row(1, 2), can be searched for a value; not " + tuple);
        }
        if (tuple.equals(DataType.NULL)) {
            return call.nothing();
        }
        Term absent = call.constant(Value.nullOf(DataType.INTEGER));
        List<Term> arms = new ArrayList<>(List.of(call.isNull(call.get(0)), absent));
        for (int index = 0; index < tuple.fields().size(); index++) {
            if (Coercion.commonType(
                            List.of(Argument.of(tuple.fields().get(index).type()), Argument.of(call.type(1))))
                    != null) {
                arms.add(call.compare(
                        CompareOp.NOT_DISTINCT,
                        call.of("struct_extract", call.get(0), call.integer(index + 1)),
                        call.get(1)));
                arms.add(call.integer(index + 1));
            }
        }
        arms.add(absent);
        return call.resolver().caseWhen(arms);
    }

    private void session() {
        registry.macro(
                "current_database current_catalog", 0, call -> call.ofSession("current_database", DataType.VARCHAR));
        registry.macro("current_schema", 0, call -> call.ofSession("current_schema", DataType.VARCHAR));
        registry.macro("current_schemas", 1, call -> call.ofSession("current_schemas", DataType.BOOLEAN));
        registry.macro("current_setting", 1, call -> call.ofSession("current_setting", DataType.VARCHAR));
        registry.macro("getvariable", 1, call -> call.ofSession("getvariable", DataType.VARCHAR));
    }
}
