package io.firepanda.internal.exec.function.time;

import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType.Kind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Consumer;

/** Reads the values of a temporal type as a day and a time of day, in the session's zone for a TIMESTAMPTZ. */
record WallClock(Kind kind, ZoneId zone) {
    static WallClock of(KernelCall call, int argument) {
        Kind kind = call.type(argument).kind();
        return new WallClock(
                kind, kind == Kind.TIMESTAMPTZ ? call.context().settings().timeZone() : ZoneOffset.UTC);
    }

    /** Whether its values are timestamps that the clock shows as they are. */
    boolean isPlainTimestamp() {
        return (kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ) && TimeZones.isUtc(zone);
    }

    boolean isFinite(long value) {
        return kind == Kind.DATE ? Dates.isFinite(value) : Timestamps.isFinite(value);
    }

    /** A kernel that gives NULL where an argument from {@code first} on is infinite. */
    ScalarKernel whereFinite(int first, Consumer<Row> body) {
        ScalarKernel ofFinite = Row.kernel(body);
        return NullTolerant.of((arguments, out, count) -> {
            for (int position = first; position < arguments.length; position++) {
                LongVector values = arguments[position].asLongs();
                boolean areAllFinite =
                        values.min() != Long.MIN_VALUE && isFinite(values.min()) && isFinite(values.max());
                for (int row = 0; !areAllFinite && row < count; row++) {
                    if (!isFinite(values.values()[row])) {
                        out.setNull(row);
                    }
                }
            }
            ofFinite.apply(arguments, out, count);
        });
    }

    long day(long value) {
        return switch (kind) {
            case DATE -> value;
            case TIME -> 0;
            default -> Timestamps.date(local(value));
        };
    }

    long time(long value) {
        return switch (kind) {
            case DATE -> 0;
            case TIME -> value;
            default -> Timestamps.time(local(value));
        };
    }

    /** The reading as a TIMESTAMP. */
    long local(long value) {
        return Timestamps.checked(kind == Kind.DATE ? Timestamps.of(value, 0) : TimeZones.toLocal(value, zone));
    }

    /** The timestamp at which the clock shows this. */
    long at(long day, long time) {
        return Timestamps.checked(TimeZones.toInstant(Timestamps.of(day, time), zone));
    }

    /** Microseconds since 1970 in UTC. */
    long epochMicros(long value) {
        return kind == Kind.DATE ? local(value) : value;
    }
}
