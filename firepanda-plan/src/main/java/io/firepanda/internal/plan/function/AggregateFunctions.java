package io.firepanda.internal.plan.function;

import static io.firepanda.internal.plan.function.Overloads.INTEGERS;

import io.firepanda.types.DataType;
import java.util.List;

/** The aggregates. */
final class AggregateFunctions {
    private AggregateFunctions() {}

    static void register(FunctionRegistry registry) {
        registry.add(
                AggregateFunction.of("count", Overloads.of("ANY? -> BIGINT")).zeroWhenEmpty(), "count_star");
        registry.add(AggregateFunction.of(
                "sum",
                Overloads.each("BOOLEAN " + INTEGERS, "$ -> HUGEINT")
                        .or("DOUBLE -> DOUBLE", "DECIMAL -> DECIMAL")
                        .refine(AggregateFunctions::widenDecimal)));
        registry.add(
                AggregateFunction.of(
                        "avg",
                        Overloads.each(INTEGERS + " DOUBLE DECIMAL", "$ -> DOUBLE")
                                .orEach("INTERVAL TIME TIMESTAMP TIMESTAMPTZ", "$ -> $")),
                "mean");
        registry.add(AggregateFunction.of("min", Overloads.of("ANY -> #1")));
        registry.add(AggregateFunction.of("max", Overloads.of("ANY -> #1")));
    }

    private static Signature widenDecimal(Signature signature, List<Argument> arguments) {
        DataType result = signature.result();
        return result.kind() == DataType.Kind.DECIMAL
                ? signature.returning(DataType.decimal(DataType.MAX_PRECISION, result.scale()))
                : signature;
    }
}
