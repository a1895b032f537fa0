package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.types.DataType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Aggregates that rank a group's values. */
final class QuantileFunctions {
    private static final String CONTINUOUS = "FLOAT DOUBLE DECIMAL TIME TIMESTAMP TIMESTAMPTZ";

    private QuantileFunctions() {}

    static void register(FunctionRegistry registry) {
        registry.add(
                AggregateFunction.of(
                        "quantile_disc",
                        Overloads.of("ANY, DOUBLE? -> #1", "ANY, DOUBLE[] -> #1[]")
                                .refine(QuantileFunctions::checkFractions)),
                "quantile");
        registry.add(AggregateFunction.of(
                "quantile_cont",
                Overloads.each(CONTINUOUS, "$, DOUBLE -> $", "$, DOUBLE[] -> $[]")
                        .refine(QuantileFunctions::checkFractions)));
        registry.add(AggregateFunction.of(
                "approx_quantile",
                Overloads.each(Overloads.INTEGERS + " DATE " + CONTINUOUS, "$, FLOAT -> $", "$, FLOAT[] -> $[]")
                        .refine(QuantileFunctions::checkFractions)));
        registry.add(AggregateFunction.of(
                "median",
                Overloads.each(CONTINUOUS + " TIMESTAMP_S TIMESTAMP_MS TIMESTAMP_NS", "$ -> $")
                        .or("ANY -> #1")));
        registry.add(AggregateFunction.of(
                "mad",
                Overloads.each("FLOAT DOUBLE DECIMAL", "$ -> $")
                        .orEach("TIME TIMESTAMP TIMESTAMPTZ", "$ -> INTERVAL")));
        registry.add(AggregateFunction.of("mode", Overloads.of("ANY -> #1")).orderSensitive());
        registry.add(AggregateFunction.of(
                "reservoir_quantile",
                Overloads.each(Overloads.SIGNED_NUMBERS, "$, DOUBLE, INTEGER? -> $", "$, DOUBLE[], INTEGER? -> $[]")
                        .refine(QuantileFunctions::checkFractions)));
        registry.add(AggregateFunction.of(
                "histogram",
                Overloads.of("ANY -> #1")
                        .refine((signature, arguments) ->
                                signature.returning(DataType.map(signature.result(), DataType.UBIGINT)))));
        registry.add(AggregateFunction.of(
                        "approx_top_k", Overloads.of("ANY, BIGINT -> #1[]").refine(AggregateFunctions.countAt(1)))
                .orderSensitive());
        registry.partial(
                "histogram_bins", Overloads.of("ANY, ANY[], BOOLEAN -> #1").refine(QuantileFunctions::bins));
        registry.partial(
                "histogram_bin",
                Overloads.of("ANY, ANY[] -> #1")
                        .refine((signature, arguments) -> signature
                                .withParameter(0, binned(signature.parameter(0)))
                                .withParameter(1, DataType.list(binned(signature.parameter(0))))
                                .returning(binned(signature.parameter(0)))));
        registry.partial(
                "equi_width_bins",
                Overloads.each("BIGINT DOUBLE", "$, $, BIGINT, BOOLEAN -> $[]")
                        .refine(QuantileFunctions::typeOfBounds));
        registry.add(
                AggregateFunction.of("entropy", Overloads.of("ANY -> DOUBLE")).zeroWhenEmpty());
    }

    /** The counts of a histogram, which takes its bounds in the type of its values. */
    private static @Nullable Signature bins(Signature signature, List<Argument> arguments) {
        DataType counts = signature.parameter(0);
        if (counts.kind() != DataType.Kind.MAP || !counts.valueType().equals(DataType.UBIGINT)) {
            return null;
        }
        DataType result = DataType.map(binned(counts.keyType()), DataType.UBIGINT);
        return signature
                .withParameter(0, result)
                .withParameter(1, DataType.list(result.keyType()))
                .returning(result);
    }

    private static DataType binned(DataType type) {
        return type.kind() == DataType.Kind.DECIMAL ? DataType.DOUBLE : type;
    }

    /** Integers keep the type of the greatest. */
    private static Signature typeOfBounds(Signature signature, List<Argument> arguments) {
        DataType own = arguments.get(1).type();
        return signature.parameter(1).isInteger() && own.isInteger()
                ? signature.withParameter(1, own).returning(DataType.list(own))
                : signature;
    }

    private static Signature checkFractions(Signature signature, List<Argument> arguments) {
        if (arguments.size() > 1) {
            Object given = Constants.cast(
                            Constants.requireValue(arguments.get(1), "The fraction of a quantile"),
                            signature.parameter(1))
                    .payload();
            List<?> fractions = given instanceof List<?> several ? several : Collections.singletonList(given);
            if (fractions.isEmpty() || !(allWithin(fractions, 0, 1) || allWithin(fractions, -1, 0))) {
                throw new BindingException(
                        "The fractions of a quantile must all be from 0 to 1, or all from -1 to 0; not " + given);
            }
        }
        return signature;
    }

    private static boolean allWithin(List<?> fractions, double min, double max) {
        return fractions.stream()
                .allMatch(item -> item instanceof Double fraction && fraction >= min && fraction <= max);
    }
}
