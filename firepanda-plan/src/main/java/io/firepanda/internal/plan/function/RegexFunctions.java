package io.firepanda.internal.plan.function;

import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.List;

/** Functions on regular expressions. Any of them may meet an invalid pattern. */
final class RegexFunctions {
    private RegexFunctions() {}

    static void register(FunctionRegistry registry) {
        Overloads test = Overloads.of("VARCHAR, VARCHAR, VARCHAR? -> BOOLEAN").refine(optionsAt(2));
        registry.partial("regexp_matches", test);
        registry.partial("regexp_full_match", test);
        registry.partial(
                "regexp_replace",
                Overloads.of("VARCHAR, VARCHAR, VARCHAR, VARCHAR? -> VARCHAR").refine(optionsAt(3)));
        registry.add(ScalarFunction.of(
                        "regexp_extract",
                        Overloads.of(
                                        "VARCHAR, VARCHAR, INTEGER?, VARCHAR? -> VARCHAR",
                                        "VARCHAR, VARCHAR, VARCHAR -> VARCHAR",
                                        "VARCHAR, VARCHAR, VARCHAR[], VARCHAR? -> VARCHAR")
                                .refine(RegexFunctions::extraction))
                .seesNulls());
        registry.partial(
                "regexp_extract_all",
                Overloads.of(
                                "VARCHAR, VARCHAR, INTEGER?, VARCHAR? -> VARCHAR[]",
                                "VARCHAR, VARCHAR, VARCHAR[], VARCHAR? -> VARCHAR[]")
                        .refine(RegexFunctions::extraction));
        registry.add(
                "string_split_regex str_split_regex regexp_split_to_array",
                name -> ScalarFunction.of(
                                name,
                                Overloads.of("VARCHAR, VARCHAR, VARCHAR? -> VARCHAR[]")
                                        .refine(optionsAt(2)))
                        .seesNulls());
        registry.total("regexp_escape", "VARCHAR -> VARCHAR");
        registry.total("glob ~~~", "VARCHAR, VARCHAR -> BOOLEAN");
    }

    private static Overloads.Refinement optionsAt(int position) {
        return (signature, arguments) -> withOptions(signature, arguments, position);
    }

    private static Signature withOptions(Signature signature, List<Argument> arguments, int position) {
        if (position < arguments.size()) {
            Constants.requireValue(arguments.get(position), "The options of a regular expression");
        }
        return signature;
    }

    /** A list of names, in place of a group's number, asks for a struct of the first groups. */
    private static Signature extraction(Signature signature, List<Argument> arguments) {
        if (arguments.size() > 2 && !signature.result().isNested()) {
            Constants.require(arguments.get(2), "The group of regexp_extract");
        }
        if (arguments.size() < 3 || signature.parameter(2).kind() != DataType.Kind.LIST) {
            return withOptions(
                    signature,
                    arguments,
                    arguments.size() == 3 && signature.parameter(2).equals(DataType.VARCHAR) ? 2 : 3);
        }
        Constants.requireValue(arguments.get(1), "A pattern whose groups are named");
        DataType groups = StructFunctions.struct(Constants.texts(arguments.get(2), "The names of the groups").stream()
                .map(name -> new Field(name, DataType.VARCHAR))
                .toList());
        return withOptions(
                signature.returning(signature.result().isNested() ? DataType.list(groups) : groups), arguments, 3);
    }
}
