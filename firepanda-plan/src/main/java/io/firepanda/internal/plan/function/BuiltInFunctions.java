package io.firepanda.internal.plan.function;

import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the families of functions. */
final class BuiltInFunctions {
    private BuiltInFunctions() {}

    static FunctionRegistry create() {
        FunctionRegistry registry = new FunctionRegistry();
        registry.add(AggregateFunction.of("count", BuiltInFunctions::count).zeroWhenEmpty(), "count_star");
        return registry;
    }

    private static @Nullable Signature count(List<Argument> arguments) {
        return arguments.size() > 1
                ? null
                : new Signature(arguments.stream().map(Argument::type).toList(), DataType.BIGINT);
    }
}
