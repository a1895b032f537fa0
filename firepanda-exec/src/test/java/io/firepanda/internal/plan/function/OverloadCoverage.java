package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.Lists;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Lets the executor's tests see a function's overloads, which are private to this package. */
public final class OverloadCoverage {
    private OverloadCoverage() {}

    public static int count(AggregateFunction function) {
        return overloads(function).size();
    }

    /** The overloads that none of the calls, given by their arguments' types, resolves to. */
    public static List<String> missed(AggregateFunction function, List<List<DataType>> calls) {
        List<Overload> missed = new ArrayList<>(overloads(function));
        for (List<DataType> types : calls) {
            List<Argument> arguments = Lists.map(types, Argument::of);
            overloads(function).stream()
                    .filter(overload -> overload.cost(arguments) != Coercion.NONE)
                    .min(Comparator.comparingInt(overload -> overload.cost(arguments)))
                    .ifPresent(missed::remove);
        }
        return Lists.map(missed, Overload::toString);
    }

    private static List<Overload> overloads(AggregateFunction function) {
        return ((Overloads) function.typing()).overloads();
    }
}
