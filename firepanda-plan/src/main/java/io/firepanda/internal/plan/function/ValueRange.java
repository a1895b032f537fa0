package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.type.Range;
import io.firepanda.internal.core.type.TypeDescriptor;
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
        TypeDescriptor descriptor = TypeDescriptor.of(type);
        Range range = descriptor.range();
        if (range.endsAreInfinite()) {
            Range stored = Range.signed(descriptor.physical().width() * Byte.SIZE);
            return new ValueRange(stored.min(), stored.max());
        }
        return Decimals.isExact(type) ? new ValueRange(range.min(), range.max()) : null;
    }

    public boolean contains(ValueRange other) {
        return min.compareTo(other.min) <= 0 && max.compareTo(other.max) >= 0;
    }

    /** What lies in both. Its {@link #length} is not positive if nothing does. */
    public ValueRange intersection(ValueRange other) {
        return new ValueRange(min.max(other.min), max.min(other.max));
    }

    /** The least range that holds both. */
    public ValueRange hull(ValueRange other) {
        return new ValueRange(min.min(other.min), max.max(other.max));
    }

    /** About how many values it has. */
    public double length() {
        return max.subtract(min).doubleValue() + 1;
    }
}
