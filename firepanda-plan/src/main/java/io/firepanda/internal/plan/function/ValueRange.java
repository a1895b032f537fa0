package io.firepanda.internal.plan.function;

import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Inclusive bounds on the non-NULL values of an integer, an unscaled decimal, a date or a timestamp. */
public record ValueRange(BigInteger min, BigInteger max) {
    /** Derives a result's range from its arguments'. */
    @FunctionalInterface
    public interface Rule {
        /**
         * Bounds on the mathematical result, or null if it may raise or nothing is known. If the bounds fit the result
         * type, the call cannot raise.
         */
        @Nullable
        ValueRange apply(Signature signature, List<ValueRange> arguments);
    }

    /** All values of an integer or decimal type, or all that the storage of a date or timestamp holds; else null. */
    public static @Nullable ValueRange of(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> signed(Byte.SIZE);
            case SMALLINT -> signed(Short.SIZE);
            case INTEGER, DATE -> signed(Integer.SIZE);
            case BIGINT, TIMESTAMP, TIMESTAMPTZ -> signed(Long.SIZE);
            case HUGEINT -> signed(2 * Long.SIZE);
            case DECIMAL -> {
                BigInteger max = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
                yield new ValueRange(max.negate(), max);
            }
            default -> null;
        };
    }

    private static ValueRange signed(int bits) {
        BigInteger min = BigInteger.ONE.shiftLeft(bits - 1).negate();
        return new ValueRange(min, min.not());
    }

    public boolean contains(ValueRange other) {
        return min.compareTo(other.min) <= 0 && max.compareTo(other.max) >= 0;
    }
}
