package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that take values of many types. */
final class GeneralFunctions {
    private GeneralFunctions() {}

    static void register(FunctionRegistry registry) {
        for (String name : List.of("greatest", "least")) {
            registry.add(ScalarFunction.of(name, Overloads.of("T, T... -> T"))
                    .seesNulls()
                    .neverRaises());
        }
        registry.add(ScalarFunction.of("hash", Overloads.of("ANY, ANY... -> UBIGINT"))
                .seesNulls()
                .neverRaises());
        registry.add(ScalarFunction.of("error", Overloads.of("VARCHAR -> NULL")).asVolatile());
        registry.add(ScalarFunction.of("||", GeneralFunctions::concatOperator).neverRaises());
        registry.add(ScalarFunction.of("concat", GeneralFunctions::concat)
                .seesNulls()
                .neverRaises());
        registry.total("length len char_length character_length", "VARCHAR -> BIGINT", "ANY[] -> BIGINT");
        registry.total(
                "contains",
                Overloads.of("VARCHAR, VARCHAR -> BOOLEAN", "T[], T -> BOOLEAN", "STRUCT, ANY -> BOOLEAN")
                        .refine(GeneralFunctions::contains));
        registry.partial("repeat", "VARCHAR, BIGINT -> VARCHAR", "BLOB, BIGINT -> BLOB", "T[], BIGINT -> T[]");
        registry.partial(
                "array_extract list_extract list_element",
                Overloads.of("T[], BIGINT -> T", "VARCHAR, BIGINT -> VARCHAR", "STRUCT, ANY -> ANY")
                        .refine((signature, arguments) -> signature.parameter(0).kind() == Kind.STRUCT
                                ? StructFunctions.extract(signature, arguments)
                                : signature));
        registry.add(
                ScalarFunction.of(
                                "array_slice",
                                Overloads.of("ANY, ANY, ANY, BIGINT? -> #1").refine(GeneralFunctions::slice))
                        .raisesWhen(signature -> signature.parameters().size() > 3),
                "list_slice");
    }

    /** A tuple is searched in the type that its fields share with the target. */
    private static @Nullable Signature contains(Signature signature, List<Argument> arguments) {
        DataType container = signature.parameter(0);
        if (container.kind() != Kind.STRUCT) {
            return Argument.types(arguments).stream().allMatch(DataType.NULL::equals) ? null : signature;
        }
        DataType common = Coercion.commonType(Stream.concat(
                        container.fields().stream().map(field -> Argument.of(field.type())),
                        Stream.of(arguments.get(1)))
                .toList());
        return common == null || !container.isTuple()
                ? null
                : new Signature(
                        List.of(
                                StructFunctions.tuple(
                                        Collections.nCopies(container.fields().size(), common)),
                                common),
                        DataType.BOOLEAN);
    }

    private static @Nullable Signature concatOperator(List<Argument> arguments) {
        List<DataType> types = Argument.types(arguments);
        if (types.size() != 2) {
            return null;
        }
        if (types.contains(DataType.NULL)) {
            return new Signature(types, DataType.NULL);
        }
        return types.stream().allMatch(DataType.BLOB::equals) ? new Signature(types, DataType.BLOB) : concat(arguments);
    }

    private static @Nullable Signature concat(List<Argument> arguments) {
        if (arguments.stream().anyMatch(argument -> Coercion.isSequence(argument.type()))) {
            return ListFunctions.concat(arguments);
        }
        return arguments.isEmpty() ? null : Signature.uniform(arguments.size(), DataType.VARCHAR);
    }

    private static @Nullable Signature slice(Signature signature, List<Argument> arguments) {
        DataType sliced = Coercion.implicitCost(signature.result(), DataType.VARCHAR) == Coercion.NONE
                        || signature.result().equals(DataType.NULL)
                ? Coercion.unsized(signature.result())
                : DataType.VARCHAR;
        Kind kind = sliced.kind();
        boolean isString = kind == Kind.VARCHAR || kind == Kind.BLOB;
        if (isString && arguments.size() > 3) {
            throw new BindingException("A slice of a string cannot have a step");
        } else if (signature.parameter(1).isNested() || signature.parameter(2).isNested()) {
            throw new BindingException("The bounds of a slice must be integers");
        }
        return isString || kind == Kind.LIST || kind == Kind.NULL
                ? signature
                        .returning(sliced)
                        .withParameter(0, sliced)
                        .withParameter(1, DataType.BIGINT)
                        .withParameter(2, DataType.BIGINT)
                : null;
    }
}
