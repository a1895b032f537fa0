package io.firepanda.internal.plan.function;

import static io.firepanda.internal.plan.function.Overloads.INTEGERS;

import io.firepanda.errors.BindingException;
import io.firepanda.types.DataType;
import java.util.List;

/** The aggregates. */
final class AggregateFunctions {
    private static final int MAX_KEPT_VALUES = 1_000_000;

    private AggregateFunctions() {}

    static void register(FunctionRegistry registry) {
        registry.add(
                AggregateFunction.of("count", Overloads.of("ANY? -> BIGINT"))
                        .zeroWhenEmpty()
                        .combinedBy("sum"),
                "count_star");
        registry.add(AggregateFunction.of(
                        "sum",
                        Overloads.each("BOOLEAN " + INTEGERS, "$ -> HUGEINT")
                                .or("DOUBLE -> DOUBLE", "DECIMAL -> DECIMAL")
                                .refine(AggregateFunctions::widenDecimal))
                .rounded()
                .combinedBy("sum"));
        registry.add(
                AggregateFunction.of(
                                "avg",
                                Overloads.each(INTEGERS + " DOUBLE DECIMAL", "$ -> DOUBLE")
                                        .orEach("INTERVAL TIME TIMESTAMP TIMESTAMPTZ", "$ -> $"))
                        .rounded(),
                "mean");
        Overloads extreme = Overloads.of("ANY -> #1", "ANY, BIGINT -> #1[]").refine(countAt(1));
        registry.add(AggregateFunction.of("min", extreme).combinedBy("min"));
        registry.add(AggregateFunction.of("max", extreme).combinedBy("max"));
        picks(registry);
        statistics(registry);
    }

    private static void picks(FunctionRegistry registry) {
        Overloads same = Overloads.of("ANY -> #1");
        registry.add(AggregateFunction.of("first", same).seesNulls().orderSensitive(), "arbitrary");
        registry.add(AggregateFunction.of("last", same).seesNulls().orderSensitive());
        registry.add(AggregateFunction.of("any_value", same).orderSensitive());
        registry.add(
                AggregateFunction.of("list", Overloads.of("ANY -> #1[]"))
                        .seesNulls()
                        .orderSensitive(),
                "array_agg");
        registry.add(
                AggregateFunction.of(
                                "string_agg",
                                Overloads.of("ANY, VARCHAR? -> VARCHAR").refine(AggregateFunctions::joinText))
                        .orderSensitive(),
                "group_concat",
                "listagg");
        Overloads keyed = Overloads.of("ANY, ANY -> #1");
        Overloads counted = keyed.or("ANY, ANY, BIGINT -> #1[]").refine(countAt(2));
        for (String extreme : List.of("min", "max")) {
            registry.add(
                    AggregateFunction.of("arg_" + extreme, counted).orderSensitive(), "arg" + extreme, extreme + "_by");
            registry.add(AggregateFunction.of("arg_" + extreme + "_null", keyed)
                    .seesNulls()
                    .orderSensitive());
            registry.add(AggregateFunction.of("arg_" + extreme + "_nulls_last", counted)
                    .seesNulls()
                    .orderSensitive());
        }
    }

    private static void statistics(FunctionRegistry registry) {
        addAll(registry, Overloads.of("BOOLEAN -> BOOLEAN"), "bool_and", "bool_or");
        addAll(registry, Overloads.each(Overloads.ALL_INTEGERS, "$ -> $"), "bit_and", "bit_or", "bit_xor");
        addAll(registry, Overloads.of("BOOLEAN -> HUGEINT"), "count_if countif");
        addRounded(
                registry,
                Overloads.of("DOUBLE -> DOUBLE"),
                "product",
                "kahan_sum fsum sumkahan",
                "favg",
                "var_pop",
                "var_samp variance",
                "stddev_pop",
                "stddev_samp stddev",
                "sem",
                "skewness",
                "kurtosis",
                "kurtosis_pop");
        addRounded(
                registry,
                Overloads.of("DOUBLE, DOUBLE -> DOUBLE"),
                "covar_pop",
                "covar_samp",
                "corr",
                "regr_avgx",
                "regr_avgy",
                "regr_sxx",
                "regr_syy",
                "regr_sxy",
                "regr_slope",
                "regr_intercept",
                "regr_r2");
        registry.add(AggregateFunction.of("approx_count_distinct", Overloads.of("ANY -> BIGINT"))
                .zeroWhenEmpty());
    }

    private static void addAll(FunctionRegistry registry, Overloads overloads, String... functions) {
        for (String names : functions) {
            registry.add(names, name -> AggregateFunction.of(name, overloads));
        }
    }

    private static void addRounded(FunctionRegistry registry, Overloads overloads, String... functions) {
        for (String names : functions) {
            registry.add(names, name -> AggregateFunction.of(name, overloads).rounded());
        }
    }

    static Overloads.Refinement countAt(int position) {
        return (signature, arguments) -> {
            if (position < arguments.size()) {
                long count = Constants.cast(
                                Constants.requireValue(arguments.get(position), "The number of values to keep"),
                                DataType.BIGINT)
                        .asLong();
                if (count <= 0 || count >= MAX_KEPT_VALUES) {
                    throw new BindingException(
                            "The number of values to keep must be above 0 and below " + MAX_KEPT_VALUES);
                }
            }
            return signature;
        };
    }

    private static Signature joinText(Signature signature, List<Argument> arguments) {
        if (arguments.size() > 1) {
            Constants.require(arguments.get(1), "The separator of string_agg");
        }
        return signature.withParameter(0, DataType.VARCHAR);
    }

    private static Signature widenDecimal(Signature signature, List<Argument> arguments) {
        DataType result = signature.result();
        return result.kind() == DataType.Kind.DECIMAL
                ? signature.returning(DataType.decimal(DataType.MAX_PRECISION, result.scale()))
                : signature;
    }
}
