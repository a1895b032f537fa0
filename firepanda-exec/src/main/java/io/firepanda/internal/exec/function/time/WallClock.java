package io.firepanda.internal.exec.function.time;

import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.exec.kernel.KernelCall;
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

    boolean isFinite(long value) {
        return kind == Kind.DATE ? Dates.isFinite(value) : Timestamps.isFinite(value);
    }

    /** A kernel that gives NULL where an argument from {@code first} on is infinite. */
    ScalarKernel whereFinite(int first, Consumer<Row> body) {
        return Row.kernel(row -> {
            for (int position = first; position < row.argumentCount(); position++) {
                if (!isFinite(row.getLong(position))) {
                    row.setNull();
                    return;
                }
            }
            body.accept(row);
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
