package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.name.Identifiers;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Half of an aggregate whose rows are in several processes. A plan calls it as {@code partial.sum} or {@code merge.sum}. Neither
 * SQL nor a stored plan can, since states may change with any version.
 */
public enum AggregatePhase {
    /** Takes a NULL of the result's type, and then the function's arguments. Gives the state. */
    PARTIAL,
    /** Takes a state, and gives the result. The function's arguments follow, but only for their types and constant values. */
    MERGE;

    private static final List<AggregatePhase> ALL = List.of(values());

    private final String prefix = name().toLowerCase(Locale.ROOT) + ".";

    /** The phase that a call's name stands for, or null for a whole function. */
    public static @Nullable AggregatePhase of(String nameInPlan) {
        for (AggregatePhase phase : ALL) {
            if (nameInPlan.startsWith(phase.prefix)) {
                return phase;
            }
        }
        return null;
    }

    public String nameInPlan(String function) {
        return prefix + function;
    }

    /** The name of the whole function. */
    public String function(String nameInPlan) {
        return nameInPlan.substring(prefix.length());
    }

    /** Those of a call's arguments that are evaluated. */
    public static <T> List<T> argumentsRead(String nameInPlan, List<T> arguments) {
        AggregatePhase phase = of(nameInPlan);
        return phase == null
                ? arguments
                : phase == MERGE ? arguments.subList(0, 1) : arguments.subList(1, arguments.size());
    }

    AggregateFunction definition(AggregateFunction whole) {
        String name = nameInPlan(whole.name());
        AggregateFunction half = AggregateFunction.of(name, arguments -> {
            throw new BindingException("There is no function named " + Identifiers.quote(name));
        });
        return whole.isOrderSensitive() ? half.orderSensitive() : half;
    }
}
