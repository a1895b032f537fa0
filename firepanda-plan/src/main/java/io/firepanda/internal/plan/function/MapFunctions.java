package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.Lists;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import io.firepanda.types.Field;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions on maps. They also take a list of {@code STRUCT(key, value)}, which converts to one. */
final class MapFunctions {
    private static final Overloads LISTS = Overloads.of("ANY[], ANY[] -> ANY");

    private MapFunctions() {}

    static void register(FunctionRegistry registry) {
        registry.add(ScalarFunction.of("map", MapFunctions::construct));
        registry.add(ScalarFunction.of("map_concat", MapFunctions::concat)
                .seesNulls()
                .neverRaises());
        registry.add(
                ScalarFunction.of("cardinality", ofMap(map -> DataType.UBIGINT)).neverRaises());
        registry.add(ScalarFunction.of("map_keys", ofMap(map -> DataType.list(map.keyType())))
                .neverRaises());
        registry.add(ScalarFunction.of("map_values", ofMap(map -> DataType.list(map.valueType())))
                .neverRaises());
        registry.add(ScalarFunction.of("map_entries", ofMap(map -> DataType.list(map.elementType())))
                .neverRaises());
        registry.add(ScalarFunction.of("map_contains", byKey(map -> DataType.BOOLEAN))
                .neverRaises());
        registry.add(ScalarFunction.of("map_extract_value", byKey(DataType::valueType))
                .neverRaises());
        registry.add(
                ScalarFunction.of("map_extract", byKey(map -> DataType.list(map.valueType())))
                        .seesNulls()
                        .neverRaises(),
                "element_at");
        registry.macro(
                "map_contains_value",
                2,
                call -> call.of("list_contains", call.of("map_values", call.get(0)), call.get(1)));
        registry.macro(
                "map_contains_entry",
                3,
                call -> call.of(
                        "list_contains",
                        call.of("map_entries", call.get(0)),
                        call.of("row", call.get(1), call.get(2))));
        registry.macro("map_from_entries", 1, MapFunctions::fromEntries);
    }

    /** The map that a type converts to; or null. */
    private static @Nullable DataType asMap(DataType type) {
        if (Coercion.isEntryList(type)) {
            return DataType.map(
                    type.elementType().fields().get(0).type(),
                    type.elementType().fields().get(1).type());
        }
        return type.kind() == Kind.NULL ? DataType.map(type, type) : type.kind() == Kind.MAP ? type : null;
    }

    private static Typing ofMap(UnaryOperator<DataType> result) {
        return arguments -> {
            DataType map = arguments.size() == 1 ? asMap(arguments.get(0).type()) : null;
            return map == null ? null : new Signature(List.of(map), result.apply(map));
        };
    }

    private static Typing byKey(UnaryOperator<DataType> result) {
        return arguments -> {
            DataType map = arguments.size() == 2 ? asMap(arguments.get(0).type()) : null;
            DataType key =
                    map == null ? null : Coercion.commonType(List.of(Argument.of(map.keyType()), arguments.get(1)));
            return map == null || key == null
                    ? null
                    : new Signature(List.of(DataType.map(key, map.valueType()), key), result.apply(map));
        };
    }

    private static @Nullable Signature construct(List<Argument> arguments) {
        Signature lists = arguments.isEmpty() ? new Signature(List.of(), DataType.NULL) : LISTS.resolve(arguments);
        return lists == null
                ? null
                : lists.returning(
                        arguments.isEmpty()
                                ? DataType.map(DataType.NULL, DataType.NULL)
                                : DataType.map(
                                        lists.parameter(0).elementType(),
                                        lists.parameter(1).elementType()));
    }

    private static @Nullable Signature concat(List<Argument> arguments) {
        DataType common = Coercion.commonType(arguments);
        DataType map = common == null || common.kind() == Kind.NULL ? common : asMap(common);
        return map == null || arguments.size() < 2 ? null : Signature.uniform(arguments.size(), map);
    }

    /** The fields of an entry count by their places, whatever their names. */
    private static Macro.@Nullable Term fromEntries(MacroCall call) {
        DataType list = call.type(0);
        if (!Coercion.isSequence(list)
                || list.elementType().kind() != Kind.STRUCT
                || list.elementType().fields().size() != 2) {
            return list.kind() == Kind.NULL ? call.nothing() : null;
        }
        List<DataType> types = Lists.map(list.elementType().fields(), Field::type);
        return call.cast(
                call.cast(call.get(0), DataType.list(StructFunctions.tuple(types))),
                DataType.map(types.get(0), types.get(1)));
    }
}
