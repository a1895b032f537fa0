package io.firepanda.internal.plan.function;

import io.firepanda.types.DataType;
import java.util.List;
import java.util.function.UnaryOperator;

/** Functions on text and blobs. */
final class StringFunctions {
    private StringFunctions() {}

    static void register(FunctionRegistry registry) {
        searches(registry);
        rewrites(registry);
        measures(registry);
        encodings(registry);
    }

    private static void rewrites(FunctionRegistry registry) {
        for (String names : List.of("lower lcase", "upper ucase", "reverse", "strip_accents", "nfc_normalize")) {
            registry.total(names, "VARCHAR -> VARCHAR");
        }
        registry.total("translate", "VARCHAR, VARCHAR, VARCHAR -> VARCHAR");
        registry.partial("lpad", "VARCHAR, INTEGER, VARCHAR -> VARCHAR");
        registry.partial("rpad", "VARCHAR, INTEGER, VARCHAR -> VARCHAR");
        registry.partial("chr", "INTEGER -> VARCHAR");
        registry.partial("bar", "DOUBLE, DOUBLE, DOUBLE, DOUBLE? -> VARCHAR");
        registry.partial("substring_grapheme", "VARCHAR, BIGINT, BIGINT? -> VARCHAR");
        registry.partial("left_grapheme", "VARCHAR, BIGINT -> VARCHAR");
        registry.total("right_grapheme", "VARCHAR, BIGINT -> VARCHAR");
        registry.add(ScalarFunction.of(
                        "concat_ws",
                        Overloads.of("VARCHAR, ANY, ANY... -> VARCHAR")
                                .refine(converting(type -> type.kind() == DataType.Kind.LIST
                                        ? DataType.list(DataType.VARCHAR)
                                        : DataType.VARCHAR)))
                .seesNulls()
                .neverRaises());
        Overloads template = Overloads.of("VARCHAR, ANY... -> VARCHAR")
                .refine(converting(type -> type.isInteger() || type.equals(DataType.BOOLEAN)
                        ? type
                        : type.isNumeric() ? DataType.DOUBLE : DataType.VARCHAR));
        registry.partial("printf", template);
        registry.partial("format", template);
        path(registry, "parse_path", "VARCHAR, VARCHAR? -> VARCHAR[]");
        path(registry, "parse_dirname", "VARCHAR, VARCHAR? -> VARCHAR");
        path(registry, "parse_dirpath", "VARCHAR, VARCHAR? -> VARCHAR");
        path(registry, "parse_filename", "VARCHAR, VARCHAR? -> VARCHAR", "VARCHAR, BOOLEAN, VARCHAR? -> VARCHAR");
    }

    private static Overloads.Refinement converting(UnaryOperator<DataType> conversion) {
        return (signature, arguments) ->
                new Signature(signature.parameters().stream().map(conversion).toList(), signature.result());
    }

    private static void measures(FunctionRegistry registry) {
        for (String name : List.of("strlen", "bit_length", "length_grapheme")) {
            registry.total(name, "VARCHAR -> BIGINT");
        }
        registry.total("octet_length", "BLOB -> BIGINT");
        registry.total("ascii", "VARCHAR -> INTEGER");
        registry.total("unicode ord", "VARCHAR -> INTEGER");
        registry.total("levenshtein editdist3", "VARCHAR, VARCHAR -> BIGINT");
        registry.total("damerau_levenshtein", "VARCHAR, VARCHAR -> BIGINT");
        registry.partial("hamming mismatches", "VARCHAR, VARCHAR -> BIGINT");
        registry.partial("jaccard", "VARCHAR, VARCHAR -> DOUBLE");
        registry.total("jaro_similarity", "VARCHAR, VARCHAR, DOUBLE? -> DOUBLE");
        registry.total("jaro_winkler_similarity", "VARCHAR, VARCHAR, DOUBLE? -> DOUBLE");
    }

    private static void encodings(FunctionRegistry registry) {
        for (String name : List.of("md5", "sha1", "sha256")) {
            registry.total(name, Overloads.each("VARCHAR BLOB", "$ -> VARCHAR"));
        }
        registry.total("hex to_hex", Overloads.each("VARCHAR BLOB BIGINT HUGEINT", "$ -> VARCHAR"));
        registry.total("bin to_binary", Overloads.each("VARCHAR BIGINT HUGEINT", "$ -> VARCHAR"));
        for (String names : List.of("unhex from_hex", "unbin from_binary", "from_base64")) {
            registry.partial(names, "VARCHAR -> BLOB");
        }
        registry.total("to_base64 base64", "BLOB -> VARCHAR");
        registry.total("encode", "VARCHAR -> BLOB");
        registry.partial("decode", "BLOB -> VARCHAR");
        registry.partial("to_base", "BIGINT, INTEGER, INTEGER? -> VARCHAR");
        registry.total("url_encode", "VARCHAR -> VARCHAR");
        registry.partial("url_decode", "VARCHAR -> VARCHAR");
        registry.total("format_bytes formatreadablesize", "BIGINT -> VARCHAR");
        registry.total("formatreadabledecimalsize", "BIGINT -> VARCHAR");
    }

    private static void searches(FunctionRegistry registry) {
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
        registry.add(positional("substring", "VARCHAR, BIGINT, BIGINT? -> VARCHAR"), "substr");
        registry.add(positional("left", "VARCHAR, BIGINT -> VARCHAR"));
        registry.total("right", "VARCHAR, BIGINT -> VARCHAR");
        for (String name : List.of("trim", "ltrim", "rtrim")) {
            registry.total(name, "VARCHAR, VARCHAR? -> VARCHAR");
        }
    }

    private static ScalarFunction positional(String name, String overload) {
        return ScalarFunction.of(name, Overloads.of(overload).refine(StringFunctions::keepIntegers))
                .raisesWhen(signature -> signature.parameters().contains(DataType.BIGINT));
    }

    /** A NULL option of a path function stands for its default. */
    private static void path(FunctionRegistry registry, String name, String... overloads) {
        registry.add(
                ScalarFunction.of(name, Overloads.of(overloads)).seesNulls().neverRaises());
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
