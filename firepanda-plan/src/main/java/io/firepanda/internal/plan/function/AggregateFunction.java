package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.Value;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function of a group. Each can also run over a window.
 *
 * @param isZeroWhenEmpty whether its value on no rows is zero; otherwise it is NULL
 * @param isOrderSensitive whether the order of the rows matters, as for {@code first} and {@code list}
 * @param isRounded whether it rounds at each row of floating-point numbers, so that their order moves its result
 * @param combiner the aggregate that makes its result for a group out of its results for the group's parts, if any
 */
public record AggregateFunction(
        String name,
        Typing typing,
        NullRule nullRule,
        boolean isZeroWhenEmpty,
        boolean isOrderSensitive,
        boolean isRounded,
        @Nullable String combiner)
        implements FunctionDefinition {
    /** An aggregate that skips NULLs, is NULL on no rows, and does not depend on their order. */
    public static AggregateFunction of(String name, Typing typing) {
        return new AggregateFunction(name, typing, NullRule.STRICT, false, false, false, null);
    }

    public AggregateFunction seesNulls() {
        return new AggregateFunction(
                name, typing, NullRule.CUSTOM, isZeroWhenEmpty, isOrderSensitive, isRounded, combiner);
    }

    public AggregateFunction zeroWhenEmpty() {
        return new AggregateFunction(name, typing, nullRule, true, isOrderSensitive, isRounded, combiner);
    }

    public AggregateFunction orderSensitive() {
        return new AggregateFunction(name, typing, nullRule, isZeroWhenEmpty, true, isRounded, combiner);
    }

    public AggregateFunction rounded() {
        return new AggregateFunction(name, typing, nullRule, isZeroWhenEmpty, isOrderSensitive, true, combiner);
    }

    /** Whether an ORDER BY in a call on arguments of these types can change its result. */
    public boolean heedsOrder(List<DataType> arguments) {
        return isOrderSensitive || (isRounded && arguments.stream().anyMatch(DataType::isFloatingPoint));
    }

    public AggregateFunction combinedBy(String aggregate) {
        return new AggregateFunction(name, typing, nullRule, isZeroWhenEmpty, isOrderSensitive, isRounded, aggregate);
    }

    /** The value of a call of this type on no rows. */
    public Value emptyValue(DataType type) {
        if (!isZeroWhenEmpty) {
            return Value.nullOf(type);
        }
        return type.isFloatingPoint() ? new Value(type, 0.0) : Value.exact(type, BigInteger.ZERO);
    }
}
