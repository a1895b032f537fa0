package io.firepanda.internal.exec.function.time;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.text.TimePattern;
import io.firepanda.internal.core.text.TimePatternParser;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.exec.kernel.Compiled;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;

/** Dates to and from text in a pattern. */
final class TimeTextKernels {
    private TimeTextKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("strftime", call -> {
            int value = call.type(0).equals(DataType.VARCHAR) ? 1 : 0;
            Compiled<TimePattern> pattern =
                    new Compiled<>(call, row -> TimePattern.of(row.getString(1 - value)), 1 - value);
            WallClock clock = WallClock.of(call, value);
            return Row.kernel(row -> format(row, row.getLong(value), clock, pattern::get));
        });
        catalog.addScalar("dayname", call -> name(call, TimePattern.of("%A")));
        catalog.addScalar("monthname", call -> name(call, TimePattern.of("%B")));
        catalog.addScalar("strptime", call -> parse(call, false));
        catalog.addScalar("try_strptime", call -> parse(call, true));
    }

    private static void format(Row row, long value, WallClock clock, Function<Row, TimePattern> pattern) {
        if (!clock.isFinite(value)) {
            row.setString(value > 0 ? "infinity" : "-infinity");
            return;
        }
        String zoneName = clock.kind() != DataType.Kind.TIMESTAMPTZ
                ? ""
                : clock.zone().equals(ZoneOffset.UTC) ? "UTC" : clock.zone().getId();
        row.writeBytes(out -> pattern.apply(row)
                .format(
                        clock.day(value),
                        clock.time(value),
                        TimeZones.offsetSeconds(value, clock.zone()),
                        zoneName,
                        out));
    }

    private static ScalarKernel name(KernelCall call, TimePattern pattern) {
        WallClock clock = WallClock.of(call, 0);
        return clock.whereFinite(0, row -> format(row, row.getLong(0), clock, unused -> pattern));
    }

    /** The patterns are constant, and the first that fits is taken. */
    private static ScalarKernel parse(KernelCall call, boolean orNull) {
        Object given = requireNonNull(call.constant(1)).payload();
        List<?> patterns = given == null ? List.of() : given instanceof List<?> several ? several : List.of(given);
        ZoneId zone = call.result().equals(DataType.TIMESTAMPTZ)
                ? call.context().settings().timeZone()
                : ZoneOffset.UTC;
        List<TimePatternParser> parsers = patterns.stream()
                .map(pattern -> new TimePatternParser(TimePattern.of((String) pattern), zone))
                .toList();
        return Row.kernel(row -> {
            for (TimePatternParser parser : parsers) {
                long timestamp = parser.parse(row.data(0), row.start(0), row.length(0));
                if (timestamp != Timestamps.INVALID) {
                    row.setLong(timestamp);
                    return;
                }
            }
            if (!orNull) {
                throw new DataException("Cannot read '" + row.getString(0) + "' as a timestamp in the format " + given);
            }
            row.setNull();
        });
    }
}
