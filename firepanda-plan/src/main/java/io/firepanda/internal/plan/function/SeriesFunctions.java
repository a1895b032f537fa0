package io.firepanda.internal.plan.function;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.util.List;
import java.util.Set;

/**
 * The window functions behind the dataframe verbs that DuckDB has no function for. Each goes through its whole partition in the
 * window's order, whatever the frame.
 */
public final class SeriesFunctions {
    public static final String EWM_MEAN = "ewm_mean";
    public static final String EWM_VARIANCE = "ewm_var";
    public static final String INTERPOLATE = "interpolate_linear";
    public static final String QUANTILE_BIN = "quantile_bin";
    public static final String TIME_GRID = "time_grid";

    public static final Set<String> NAMES = Set.of(EWM_MEAN, EWM_VARIANCE, INTERPOLATE, QUANTILE_BIN, TIME_GRID);

    private SeriesFunctions() {}

    static void register(FunctionRegistry registry) {
        Overloads weighted = Overloads.of("DOUBLE, DOUBLE, BOOLEAN? -> DOUBLE").refine(SeriesFunctions::checkWeights);
        registry.add(new WindowFunction(EWM_MEAN, weighted, 1));
        registry.add(new WindowFunction(EWM_VARIANCE, weighted, 1));
        registry.add(new WindowFunction(
                INTERPOLATE,
                Overloads.of("DOUBLE -> DOUBLE")
                        .orEach("BIGINT DOUBLE DATE TIME TIMESTAMP TIMESTAMPTZ", "DOUBLE, $ -> DOUBLE"),
                2));
        registry.add(new WindowFunction(
                QUANTILE_BIN, Overloads.of("DOUBLE, DOUBLE[] -> INTEGER").refine(SeriesFunctions::checkFractions), 1));
        registry.add(new WindowFunction(
                TIME_GRID,
                Overloads.each("DATE TIMESTAMP TIMESTAMPTZ", "$, INTERVAL -> $[]")
                        .refine(SeriesFunctions::checkStep),
                1));
    }

    private static Signature checkWeights(Signature signature, List<Argument> arguments) {
        Object given = constant(signature, arguments, 1, "The alpha of an exponential weighting");
        if (!(given instanceof Double alpha && alpha > 0 && alpha <= 1)) {
            throw new BindingException(
                    "The alpha of an exponential weighting must be above 0 and at most 1, not " + given);
        } else if (arguments.size() > 2) {
            Constants.requireValue(arguments.get(2), "Whether an exponential weighting adjusts");
        }
        return signature;
    }

    private static Signature checkFractions(Signature signature, List<Argument> arguments) {
        List<?> fractions = (List<?>) constant(signature, arguments, 1, "The list of quantiles");
        double previous = 0;
        for (Object item : fractions) {
            if (!(item instanceof Double fraction && fraction > previous && fraction < 1)) {
                throw new BindingException(
                        "The quantiles between bins must rise, from above 0 to below 1; not " + fractions);
            }
            previous = fraction;
        }
        return signature;
    }

    private static Signature checkStep(Signature signature, List<Argument> arguments) {
        Interval step = (Interval) constant(signature, arguments, 1, "The step of a grid");
        if (!isPositive(step)) {
            throw new BindingException("The step of a grid must be above zero");
        } else if (signature.parameter(0).equals(DataType.DATE) && step.micros() % Timestamps.MICROS_PER_DAY != 0) {
            throw new BindingException("The step of a grid of dates must be whole days");
        }
        return signature;
    }

    /** Whether some part of an interval is above zero, and none below. */
    public static boolean isPositive(Interval span) {
        return span.months() >= 0 && span.days() >= 0 && span.micros() >= 0 && !span.equals(new Interval(0, 0, 0));
    }

    private static Object constant(Signature signature, List<Argument> arguments, int position, String role) {
        return requireNonNull(
                Constants.cast(Constants.requireValue(arguments.get(position), role), signature.parameter(position))
                        .payload());
    }
}
