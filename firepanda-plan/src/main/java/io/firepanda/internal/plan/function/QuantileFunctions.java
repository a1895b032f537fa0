package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import java.util.Collections;
import java.util.List;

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
                "median", Overloads.each(CONTINUOUS, "$ -> $").or("ANY -> #1")));
        registry.add(AggregateFunction.of(
                "mad",
                Overloads.each("FLOAT DOUBLE DECIMAL", "$ -> $")
                        .orEach("TIME TIMESTAMP TIMESTAMPTZ", "$ -> INTERVAL")));
        registry.add(AggregateFunction.of("mode", Overloads.of("ANY -> #1")).orderSensitive());
        registry.add(
                AggregateFunction.of("entropy", Overloads.of("ANY -> DOUBLE")).zeroWhenEmpty());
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
