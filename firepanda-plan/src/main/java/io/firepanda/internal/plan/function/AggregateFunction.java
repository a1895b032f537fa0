package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.Value;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A function of a group. Each can also run over a window.
 *
 * @param isZeroWhenEmpty whether its value on no rows is zero; otherwise it is NULL
 * @param isOrderSensitive whether the order of the rows matters, as for {@code first} and {@code list}
 * @param combiner the aggregate that makes its result for a group out of its results for the group's parts, if any
 */
public record AggregateFunction(
        String name,
        Typing typing,
        NullRule nullRule,
        boolean isZeroWhenEmpty,
        boolean isOrderSensitive,
        @Nullable String combiner)
        implements FunctionDefinition {
    /** An aggregate that skips NULLs, is NULL on no rows, and does not depend on their order. */
    public static AggregateFunction of(String name, Typing typing) {
        return new AggregateFunction(name, typing, NullRule.STRICT, false, false, null);
    }

    public AggregateFunction seesNulls() {
        return new AggregateFunction(name, typing, NullRule.CUSTOM, isZeroWhenEmpty, isOrderSensitive, combiner);
    }

    public AggregateFunction zeroWhenEmpty() {
        return new AggregateFunction(name, typing, nullRule, true, isOrderSensitive, combiner);
    }

    public AggregateFunction orderSensitive() {
        return new AggregateFunction(name, typing, nullRule, isZeroWhenEmpty, true, combiner);
    }

    public AggregateFunction combinedBy(String aggregate) {
        return new AggregateFunction(name, typing, nullRule, isZeroWhenEmpty, isOrderSensitive, aggregate);
    }

    /** The value of a call of this type on no rows. */
    public Value emptyValue(DataType type) {
        if (!isZeroWhenEmpty) {
            return Value.nullOf(type);
        }
        return type.isFloatingPoint() ? new Value(type, 0.0) : Value.exact(type, BigInteger.ZERO);
    }
}
