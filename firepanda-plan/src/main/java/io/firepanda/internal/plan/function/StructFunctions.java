package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Functions on structs and tuples. */
public final class StructFunctions {
    private StructFunctions() {}

    static void register(FunctionRegistry registry) {
        builder(registry, "struct_pack", "ANY...", arguments -> struct(named(arguments, 0)));
        builder(registry, "row", "ANY...", arguments -> tuple(Argument.types(arguments)));
        builder(registry, "struct_concat", "STRUCT, STRUCT...", StructFunctions::concat);
        builder(
                registry,
                "struct_insert",
                "STRUCT, ANY, ANY...",
                arguments -> struct(Stream.concat(fields(arguments.get(0)).stream(), named(arguments, 1).stream())
                        .toList()));

        registry.add(new Macro(
                "struct_update",
                (resolver, arguments) -> arguments.size() < 2 ? null : update(new MacroCall(resolver, arguments))));
        registry.total("struct_extract", Overloads.of("STRUCT, ANY -> ANY").refine(StructFunctions::extract));
        registry.total(
                "struct_keys",
                Overloads.of("STRUCT -> VARCHAR[]")
                        .refine((signature, arguments) -> signature.parameter(0).isTuple() ? null : signature));
        registry.total(
                "struct_values",
                Overloads.of("STRUCT -> ANY")
                        .refine((signature, arguments) -> signature.returning(tuple(fields(arguments.get(0)).stream()
                                .map(Field::type)
                                .toList()))));
    }

    private static void builder(
            FunctionRegistry registry, String name, String parameters, Function<List<Argument>, DataType> result) {
        Overloads overloads = Overloads.of(parameters + " -> ANY")
                .refine((signature, arguments) -> signature.returning(result.apply(arguments)));
        registry.add(ScalarFunction.of(name, overloads).seesNulls().neverRaises());
    }

    /** A struct type whose fields have distinct names. */
    static DataType struct(List<Field> fields) {
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            if (!names.add(Identifiers.fold(field.name()))) {
                throw new BindingException("A struct cannot have two fields named " + Identifiers.quote(field.name()));
            }
        }
        return DataType.struct(fields);
    }

    static DataType tuple(List<DataType> types) {
        if (types.isEmpty()) {
            throw new UnsupportedFeatureException("A tuple without fields is not supported");
        }
        return DataType.struct(types.stream().map(type -> new Field("", type)).toList());
    }

    private static List<Field> named(List<Argument> arguments, int first) {
        List<Field> fields = arguments.stream()
                .skip(first)
                .map(argument -> new Field(argument.name(), argument.type()))
                .toList();
        if (fields.stream().anyMatch(field -> field.name().isEmpty())) {
            throw new BindingException("Each field of a struct needs a name, as in struct_pack(a := 1)");
        }
        return fields;
    }

    private static List<Field> fields(Argument struct) {
        if (struct.type().kind() != DataType.Kind.STRUCT) {
            throw new BindingException("Expected a struct, not " + struct.type());
        }
        return struct.type().fields();
    }

    /** A struct of the old fields, with the named ones replaced where they stand or else added. */
    private static Macro.Term update(MacroCall call) {
        Map<String, Field> fields = new LinkedHashMap<>();
        Map<String, Macro.Term> values = new LinkedHashMap<>();
        List<Argument> arguments = Lists.map(call.arguments(), call.resolver()::describe);
        for (Field field : fields(arguments.get(0))) {
            fields.put(Identifiers.fold(field.name()), field);
            values.put(Identifiers.fold(field.name()), call.of("struct_extract", call.get(0), call.text(field.name())));
        }
        int position = 1;
        for (Field field : struct(named(arguments, 1)).fields()) {
            fields.put(Identifiers.fold(field.name()), field);
            values.put(Identifiers.fold(field.name()), call.get(position++));
        }
        return call.cast(
                call.resolver().call("row", List.copyOf(values.values())), struct(List.copyOf(fields.values())));
    }

    private static DataType concat(List<Argument> arguments) {
        List<Field> fields = arguments.stream()
                .flatMap(argument -> fields(argument).stream())
                .toList();
        if (arguments.stream()
                        .map(argument -> argument.type().isTuple())
                        .distinct()
                        .count()
                > 1) {
            throw new BindingException("struct_concat cannot mix structs with tuples");
        }
        return arguments.get(0).type().isTuple() ? DataType.struct(fields) : struct(fields);
    }

    static Signature extract(Signature signature, List<Argument> arguments) {
        DataType struct = signature.parameter(0);
        int field = fieldIndex(struct, Constants.requireValue(arguments.get(1), "The key of a struct's field"));
        return signature.returning(struct.fields().get(field).type());
    }

    /** The field that a key picks: a name for a struct, and a position from 1 for a tuple. */
    public static int fieldIndex(DataType struct, Value key) {
        if (struct.isTuple()) {
            if (!key.type().isInteger()
                    || key.unscaled().signum() <= 0
                    || key.unscaled()
                                    .compareTo(
                                            BigInteger.valueOf(struct.fields().size()))
                            > 0) {
                throw new BindingException("A field of " + struct + " is picked by a position from 1 to "
                        + struct.fields().size());
            }
            return key.unscaled().intValue() - 1;
        }
        String name = String.valueOf(key.payload());
        int field = key.type().equals(DataType.VARCHAR) ? Coercion.fieldIndex(struct, name) : -1;
        if (field < 0) {
            throw new BindingException("The struct has no field " + Identifiers.quote(name) + "."
                    + Identifiers.suggestion(
                            name, struct.fields().stream().map(Field::name).toList()));
        }
        return field;
    }
}
