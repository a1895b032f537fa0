package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Functions on UUIDs and on the labels of ENUMs. */
final class IdentifierFunctions {
    private IdentifierFunctions() {}

    static void register(FunctionRegistry registry) {
        for (String names : List.of("uuid uuidv4 gen_random_uuid", "uuidv7")) {
            registry.add(
                    names,
                    name -> ScalarFunction.of(name, Overloads.of("-> UUID"))
                            .asVolatile()
                            .neverRaises());
        }
        registry.total("uuid_extract_version", "UUID -> UINTEGER");
        registry.partial("uuid_extract_timestamp", "UUID -> TIMESTAMPTZ");
        registry.add(ScalarFunction.of(
                        "enum_code",
                        arguments ->
                                arguments.size() == 1 && isEnum(arguments.get(0).type())
                                        ? new Signature(
                                                Argument.types(arguments),
                                                codeType(arguments.get(0).type()))
                                        : null)
                .neverRaises());
        registry.add(ScalarFunction.of(
                        "enum_range_boundary",
                        Overloads.of("T, T -> VARCHAR[]")
                                .refine((signature, arguments) -> isEnum(signature.parameter(0)) ? signature : null))
                .seesNulls()
                .neverRaises());
        ofLabels(registry, "enum_range", labels -> new Value(DataType.list(DataType.VARCHAR), labels));
        ofLabels(
                registry, "enum_first", labels -> new Value(DataType.VARCHAR, labels.isEmpty() ? null : labels.get(0)));
        ofLabels(
                registry,
                "enum_last",
                labels -> new Value(DataType.VARCHAR, labels.isEmpty() ? null : labels.get(labels.size() - 1)));
    }

    private static boolean isEnum(DataType type) {
        return type.kind() == DataType.Kind.ENUM;
    }

    private static DataType codeType(DataType type) {
        return Stream.of(DataType.UTINYINT, DataType.USMALLINT)
                .filter(code -> type.labels().size() <= Decimals.max(code))
                .findFirst()
                .orElse(DataType.UINTEGER);
    }

    /** A function of its argument's type alone. */
    private static void ofLabels(FunctionRegistry registry, String name, Function<List<String>, Value> result) {
        registry.macro(
                name,
                1,
                call -> isEnum(call.type(0))
                        ? call.constant(result.apply(call.type(0).labels()))
                        : null);
    }
}
