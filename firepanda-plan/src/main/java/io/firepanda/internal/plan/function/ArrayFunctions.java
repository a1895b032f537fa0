package io.firepanda.internal.plan.function;

import io.firepanda.types.DataType;
import java.util.List;

/** Functions that make or need arrays of a fixed length. Every function on lists takes them too. */
final class ArrayFunctions {
    private static final int SPACE = 3;

    private ArrayFunctions() {}

    static void register(FunctionRegistry registry) {
        registry.add(new Macro("array_value", (resolver, arguments) -> {
            Macro.Term list = resolver.call("list_value", arguments);
            return arguments.isEmpty()
                    ? null
                    : resolver.cast(
                            list, DataType.array(resolver.describe(list).type().elementType(), arguments.size()));
        }));
        for (String measure : List.of(
                "distance",
                "cosine_similarity",
                "cosine_distance",
                "inner_product",
                "dot_product",
                "negative_inner_product",
                "negative_dot_product")) {
            registry.macro(
                    "array_" + measure,
                    2,
                    call -> haveOneLength(call.type(0), call.type(1))
                            ? call.of("list_" + measure, call.get(0), call.get(1))
                            : null);
        }
        registry.partial(
                "array_cross_product",
                Overloads.each(Overloads.FLOATS, "$[], $[] -> $")
                        .refine((signature, arguments) ->
                                Signature.uniform(2, DataType.array(signature.result(), SPACE))));
    }

    /** A list, which is what a file or Java gives for an array by default, has its length checked row by row. */
    private static boolean haveOneLength(DataType left, DataType right) {
        return left.kind() != DataType.Kind.ARRAY
                || right.kind() != DataType.Kind.ARRAY
                || left.arrayLength() == right.arrayLength();
    }
}
