package io.firepanda.internal.plan.function;

import io.firepanda.types.DataType;
import java.util.List;

/** Functions on text and blobs. */
final class StringFunctions {
    private StringFunctions() {}

    static void register(FunctionRegistry registry) {
        Overloads like = Overloads.of("VARCHAR, VARCHAR, VARCHAR? -> BOOLEAN");
        registry.add(ScalarFunction.of("like", like).raisesWhen(StringFunctions::hasEscape), "~~", "like_escape");
        registry.add(ScalarFunction.of("ilike", like).raisesWhen(StringFunctions::hasEscape), "~~*", "ilike_escape");
        registry.total("starts_with ^@ prefix", "VARCHAR, VARCHAR -> BOOLEAN");
        registry.total("ends_with suffix", "VARCHAR, VARCHAR -> BOOLEAN");

        registry.total("instr strpos position", "VARCHAR, VARCHAR -> BIGINT");
        registry.total("replace", "VARCHAR, VARCHAR, VARCHAR -> VARCHAR");
        registry.add(
                ScalarFunction.of("string_split", Overloads.of("VARCHAR, VARCHAR -> VARCHAR[]"))
                        .seesNulls()
                        .neverRaises(),
                "str_split",
                "string_to_array",
                "split");
        registry.add(
                ScalarFunction.of(
                                "substring",
                                Overloads.of("VARCHAR, BIGINT, BIGINT? -> VARCHAR")
                                        .refine(StringFunctions::keepIntegers))
                        .raisesWhen(signature -> signature.parameters().contains(DataType.BIGINT)),
                "substr");
        for (String name : List.of("left", "right")) {
            registry.total(name, "VARCHAR, BIGINT -> VARCHAR");
        }
        for (String name : List.of("trim", "ltrim", "rtrim")) {
            registry.total(name, "VARCHAR, VARCHAR? -> VARCHAR");
        }
    }

    private static boolean hasEscape(Signature signature) {
        return signature.parameters().size() > 2;
    }

    /** Only a position beyond 32 bits is an error, so a call on INTEGERs keeps that type and is known not to raise. */
    private static Signature keepIntegers(Signature signature, List<Argument> arguments) {
        Signature result = signature;
        for (int index = 1; index < arguments.size(); index++) {
            if (arguments.get(index).type().equals(DataType.INTEGER)) {
                result = result.withParameter(index, DataType.INTEGER);
            }
        }
        return result;
    }
}
