package io.firepanda.internal.plan.function;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.HostFunction;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Vector;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A scalar function that the host program supplies. It is strict, is taken to be deterministic, and may always raise.
 *
 * <p>A plan calls it as {@code java.name}. That is all that the passes need, and the executor finds the code through the
 * query's context, so a plan holds no code, and EXPLAIN is the same on every run.
 */
public record JavaScalar(String name, Signature signature, Body body) implements HostFunction {
    private static final String PREFIX = "java.";

    /** See {@link HostFunction#apply}. It can be serialized if the program's own code can. */
    @FunctionalInterface
    public interface Body extends Serializable {
        void apply(Vector[] arguments, Vector out, int count);
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        body.apply(arguments, out, count);
    }

    /** The function that a plan's call names, or null if that is built in. */
    public static @Nullable HostFunction called(QueryContext query, String nameInPlan) {
        return isCalled(nameInPlan)
                ? requireNonNull(query.hostFunction(nameInPlan.substring(PREFIX.length())), nameInPlan)
                : null;
    }

    /** Whether a plan's call is of such a function. */
    public static boolean isCalled(String nameInPlan) {
        return nameInPlan.startsWith(PREFIX);
    }

    /** What the passes may assume of a call. Only the check of a stored plan asks for its typing. */
    static ScalarFunction definition(String nameInPlan) {
        return ScalarFunction.of(nameInPlan, arguments -> {
            throw notStorable(nameInPlan);
        });
    }

    public static UnsupportedFeatureException notStorable(String nameInPlan) {
        return new UnsupportedFeatureException("A stored plan that calls the Java function "
                + Identifiers.quote(nameInPlan.substring(PREFIX.length())) + " is not supported");
    }

    public String nameInPlan() {
        return nameInPlan(name);
    }

    public static String nameInPlan(String name) {
        return PREFIX + name;
    }

    /** The signature, if the arguments convert to it as those of a built-in function would. */
    public @Nullable Signature resolve(List<Argument> arguments) {
        boolean fits = arguments.size() == signature.parameters().size()
                && IntStream.range(0, arguments.size())
                        .allMatch(index -> Coercion.implicitCost(arguments.get(index), signature.parameter(index))
                                != Coercion.NONE);
        return fits ? signature : null;
    }
}
