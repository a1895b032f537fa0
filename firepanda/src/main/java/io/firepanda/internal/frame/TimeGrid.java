package io.firepanda.internal.frame;

import static io.firepanda.internal.frame.Syntax.atMost;
import static io.firepanda.internal.frame.Syntax.bigint;
import static io.firepanda.internal.frame.Syntax.cast;
import static io.firepanda.internal.frame.Syntax.equal;
import static io.firepanda.internal.frame.Syntax.literal;
import static io.firepanda.internal.frame.Syntax.when;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.Family;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.time.temporal.TemporalAmount;
import java.util.List;

/**
 * The times that are whole steps from an origin, as expressions. Point {@code k} is the origin plus {@code k} steps at once, so that
 * monthly steps from 31 January come back to the 31st.
 *
 * @param type DATE, TIMESTAMP or TIMESTAMPTZ
 * @param step of months, of days or of microseconds alone
 */
record TimeGrid(DataType type, Interval step) {
    /** The grid for times of a type. {@code role} names them in an error. */
    static TimeGrid of(DataType times, TemporalAmount amount, String role) {
        Interval step = TimeSeries.positive(amount);
        if (step.months() != 0 && step.days() != 0) {
            throw new UnsupportedFeatureException(
                    "A step of both months and days, such as " + amount + ", is not supported");
        }
        DataType type = pointType(times, role);
        return new TimeGrid(
                type.equals(DataType.DATE) && step.micros() % Timestamps.MICROS_PER_DAY != 0
                        ? DataType.TIMESTAMP
                        : type,
                step);
    }

    private static DataType pointType(DataType times, String role) {
        if (List.of(DataType.DATE, DataType.TIMESTAMP, DataType.TIMESTAMPTZ).contains(times)) {
            return times;
        } else if (TypeDescriptor.of(times).family() == Family.RESCALED_TIMESTAMP) {
            return DataType.TIMESTAMP;
        }
        throw new BindingException(role + " must be a date or a timestamp, not " + times);
    }

    /** Point {@code index}. */
    Unbound at(Unbound origin, Unbound index) {
        if (!isEven()) {
            // Adding no days to a time that the clocks repeat could move it to the other of its two instants.
            return when(
                    equal(index, bigint(0)),
                    origin,
                    cast(Unbound.call("+", origin, Unbound.call("*", literal(step), index)), type));
        } else if (type.equals(DataType.DATE)) {
            return Unbound.call(
                    "+",
                    origin,
                    cast(Unbound.call("*", index, bigint(micros() / Timestamps.MICROS_PER_DAY)), DataType.INTEGER));
        }
        Unbound micros =
                Unbound.call("+", Unbound.call("epoch_us", origin), Unbound.call("*", index, bigint(micros())));
        return Unbound.call(type.equals(DataType.TIMESTAMP) ? "make_timestamp" : "make_timestamptz", micros);
    }

    /** The index of the last point at or before a time, which is not before the origin. */
    Unbound floor(Unbound origin, Unbound time) {
        if (type.equals(DataType.DATE) && isEven()) {
            return Unbound.call("//", Unbound.call("-", time, origin), bigint(micros() / Timestamps.MICROS_PER_DAY));
        } else if (isEven()) {
            return Unbound.call(
                    "//",
                    Unbound.call("-", Unbound.call("epoch_us", time), Unbound.call("epoch_us", origin)),
                    bigint(micros()));
        }
        // Counting the starts of months or days gives the index, or one too many.
        Unbound units = Unbound.call(
                "date_diff",
                Unbound.text(step.months() != 0 ? "month" : "day"),
                cast(origin, DataType.TIMESTAMP),
                cast(time, DataType.TIMESTAMP));
        Unbound estimate = Unbound.call("//", units, bigint(Math.max(step.months(), step.days())));
        return when(atMost(at(origin, estimate), time), estimate, Unbound.call("-", estimate, bigint(1)));
    }

    /** Whether all steps are equally long. In a time zone, days are not. */
    private boolean isEven() {
        return step.months() == 0 && (step.days() == 0 || !type.equals(DataType.TIMESTAMPTZ));
    }

    private long micros() {
        if (step.days() > Long.MAX_VALUE / Timestamps.MICROS_PER_DAY) {
            throw new BindingException("A step of " + step.days() + " days is too long");
        }
        return step.micros() + step.days() * Timestamps.MICROS_PER_DAY;
    }
}
