package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions on lists. */
final class ListFunctions {
    private ListFunctions() {}

    static void register(FunctionRegistry registry) {
        registry.add(
                ScalarFunction.of("list_value", Overloads.of("T... -> T[]"))
                        .seesNulls()
                        .neverRaises(),
                "list_pack");
        registry.add(
                ScalarFunction.of("list_concat", ListFunctions::concat)
                        .seesNulls()
                        .neverRaises(),
                "list_cat",
                "array_concat",
                "array_cat");
        for (String name : List.of("range", "generate_series")) {
            registry.partial(
                    name,
                    Overloads.each("TIMESTAMP TIMESTAMPTZ", "$, $, INTERVAL -> $[]")
                            .or("BIGINT, BIGINT?, BIGINT? -> BIGINT[]"));
        }
        registry.partial("array_length", "ANY[], BIGINT? -> BIGINT");
        registry.total("flatten", "T[][] -> T[]");
        registry.partial("list_select array_select", "T[], BIGINT[] -> T[]");
        registry.partial("list_where array_where", "T[], BOOLEAN[] -> T[]");
        registry.add(
                ScalarFunction.of(
                                "list_resize",
                                Overloads.of("ANY[], ANY, ANY? -> #1").refine(ListFunctions::resize))
                        .seesNulls(),
                "array_resize");
        registry.add(
                ScalarFunction.of("list_zip", ListFunctions::zip).seesNulls().neverRaises(), "array_zip");
        registry.add(
                ScalarFunction.of("list_aggregate", ListFunctions::aggregate).seesNulls(),
                "list_aggr",
                "array_aggr",
                "array_aggregate",
                "aggregate");
        Overloads.Refinement constantOrder = (signature, arguments) -> {
            arguments.stream().skip(1).forEach(order -> Constants.require(order, "The order of a list's sort"));
            return signature;
        };
        registry.partial(
                "list_sort array_sort",
                Overloads.of("ANY[], VARCHAR?, VARCHAR? -> #1").refine(constantOrder));
        registry.partial(
                "list_reverse_sort array_reverse_sort",
                Overloads.of("ANY[], VARCHAR? -> #1").refine(constantOrder));
        registry.partial(
                "list_grade_up array_grade_up grade_up",
                Overloads.of("ANY[], VARCHAR?, VARCHAR? -> BIGINT[]").refine(constantOrder));
        searches(registry);
        lambdas(registry);
        Overloads vectors = Overloads.each(Overloads.FLOATS, "$[], $[] -> $");
        for (String names : List.of(
                "list_distance <->",
                "list_cosine_similarity",
                "list_cosine_distance <=>",
                "list_inner_product list_dot_product",
                "list_negative_inner_product list_negative_dot_product")) {
            registry.partial(names, vectors);
        }
    }

    private static void searches(FunctionRegistry registry) {
        registry.total("list_contains list_has array_contains array_has", "T[], T -> BOOLEAN");
        registry.add(
                "list_position list_indexof array_position array_indexof",
                name -> ScalarFunction.of(name, Overloads.of("T[], T -> INTEGER"))
                        .seesNulls()
                        .neverRaises());
        registry.total("list_has_any array_has_any &&", "T[], T[] -> BOOLEAN");
        registry.total("list_has_all array_has_all @>", "T[], T[] -> BOOLEAN");
        registry.total("list_distinct array_distinct", "T[] -> T[]");
        registry.add(
                "list_intersect array_intersect",
                name -> ScalarFunction.of(name, Overloads.of("T[], T[] -> T[]"))
                        .seesNulls()
                        .neverRaises());
    }

    private static void lambdas(FunctionRegistry registry) {
        registry.add(
                "list_transform array_transform list_apply array_apply apply",
                name -> ScalarFunction.of(
                                name,
                                Overloads.of("ANY[], ANY -> #1")
                                        .refine((signature, arguments) -> unlessBareNull(
                                                arguments, signature.returning(DataType.list(signature.parameter(1))))))
                        .withLambda(ListFunctions::elementAndIndex)
                        .neverRaises());
        registry.add(
                "list_filter array_filter filter",
                name -> ScalarFunction.of(
                                name,
                                Overloads.of("ANY[], ANY -> #1")
                                        .refine((signature, arguments) -> unlessBareNull(
                                                arguments, signature.withParameter(1, DataType.BOOLEAN))))
                        .withLambda(ListFunctions::elementAndIndex)
                        .neverRaises());
        registry.add(
                "list_reduce array_reduce reduce",
                name -> ScalarFunction.of(
                                name, Overloads.of("ANY[], ANY, ANY? -> #1").refine(ListFunctions::reduce))
                        .withLambda(new Reducer()));
    }

    /** A function that sees NULLs still has no type when its list is a bare NULL. */
    private static Signature unlessBareNull(List<Argument> arguments, Signature signature) {
        return arguments.get(0).type().equals(DataType.NULL)
                ? new Signature(Argument.types(arguments), DataType.NULL)
                : signature;
    }

    private static DataType elementOf(List<Argument> arguments) {
        DataType list = arguments.isEmpty() ? DataType.NULL : arguments.get(0).type();
        if (!isListOrNull(list)) {
            throw new BindingException("The first argument must be a list, not " + list);
        }
        return list.isNested() ? list.elementType() : list;
    }

    private static boolean isListOrNull(DataType type) {
        return Coercion.isSequence(type) || type.kind() == Kind.NULL;
    }

    private static List<DataType> elementAndIndex(List<Argument> others, int arity) {
        return firstOf(List.of(elementOf(others), DataType.BIGINT), arity, 1);
    }

    private static List<DataType> firstOf(List<DataType> parameters, int arity, int fewest) {
        if (arity < fewest || arity > parameters.size()) {
            throw new BindingException(
                    "This lambda must have " + fewest + " or " + parameters.size() + " parameters, not " + arity);
        }
        return parameters.subList(0, arity);
    }

    /** A reduction starts from its initial value, or else from the first element. */
    private static final class Reducer implements LambdaTyping {
        @Override
        public List<DataType> parameters(List<Argument> others, int arity) {

            return firstOf(
                    List.of(
                            others.size() > 1 ? others.get(1).type() : elementOf(others),
                            elementOf(others),
                            DataType.BIGINT),
                    arity,
                    2);
        }

        @Override
        public boolean accumulates() {
            return true;
        }
    }

    private static Signature reduce(Signature signature, List<Argument> arguments) {
        Signature typed = signature.returning(signature.parameter(1));
        return unlessBareNull(arguments, arguments.size() > 2 ? typed.withParameter(2, typed.result()) : typed);
    }

    static @Nullable Signature concat(List<Argument> arguments) {
        if (arguments.stream().anyMatch(argument -> !isListOrNull(argument.type()))) {
            return null;
        }
        DataType common =
                Coercion.commonType(Lists.map(arguments, argument -> Argument.of(Coercion.unsized(argument.type()))));
        return common == null || arguments.isEmpty() ? null : Signature.uniform(arguments.size(), common);
    }

    private static Signature resize(Signature signature, List<Argument> arguments) {
        Signature sized = signature.withParameter(1, DataType.BIGINT);
        return unlessBareNull(arguments, arguments.size() > 2 ? sized.withParameter(2, elementOf(arguments)) : sized);
    }

    /** A last, BOOLEAN argument says whether to stop at the shortest list. */
    private static @Nullable Signature zip(List<Argument> arguments) {
        List<DataType> parameters = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (Argument argument : arguments) {
            if (parameters.size() == arguments.size() - 1 && argument.type().equals(DataType.BOOLEAN)) {
                parameters.add(DataType.BOOLEAN);
            } else if (isListOrNull(argument.type())) {
                fields.add(new Field("", elementOf(List.of(argument))));
                parameters.add(DataType.list(elementOf(List.of(argument))));
            } else {
                return null;
            }
        }
        return fields.isEmpty() ? null : new Signature(parameters, DataType.list(DataType.struct(fields)));
    }

    /** Resolves the named aggregate on the elements and any further arguments. */
    private static @Nullable Signature aggregate(List<Argument> arguments) {
        if (arguments.size() < 2) {
            return null;
        }
        if (arguments.get(0).type().equals(DataType.NULL)) {
            return new Signature(Argument.types(arguments), DataType.NULL);
        }
        String text = Constants.text(arguments.get(1));
        if (text == null) {
            throw new BindingException("The aggregate of list_aggregate must be named by a constant string");
        }
        String name = Identifiers.fold(text);
        if (!(FunctionRegistry.builtIn().find(name) instanceof AggregateFunction function)) {
            throw FunctionRegistry.isKnownButUnsupported(name)
                    ? new UnsupportedFeatureException("The function " + name + " is not supported")
                    : new BindingException("There is no aggregate named " + name);
        }
        List<Argument> operands = new ArrayList<>(arguments.subList(1, arguments.size()));
        operands.set(0, Argument.of(elementOf(arguments)));
        Signature inner = function.typing().resolve(operands);
        if (inner == null) {
            throw new BindingException("The aggregate " + name + " does not take " + Argument.types(operands));
        }
        List<DataType> parameters =
                new ArrayList<>(inner.withParameter(0, DataType.VARCHAR).parameters());
        parameters.add(0, DataType.list(inner.parameter(0)));
        return new Signature(parameters, inner.result());
    }
}
