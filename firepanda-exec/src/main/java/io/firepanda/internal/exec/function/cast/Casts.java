package io.firepanda.internal.exec.function.cast;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Borrowing;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import java.time.ZoneId;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The cast matrix. Every kernel is strict and tolerates NULLs. */
public final class Casts {
    private Casts() {}

    /** The kernel of a cast; with {@code orNull}, a value that does not convert gives NULL instead of an error. */
    public static ScalarKernel kernel(DataType from, DataType to, boolean orNull, QueryContext context) {
        ZoneId zone = context.settings().timeZone();
        if (from.kind() == Kind.NULL) {
            return NullTolerant.of((arguments, out, count) -> out.resetToNulls(count));
        }
        if (from.equals(to)) {
            return NullTolerant.of((arguments, out, count) -> Borrowing.all(arguments[0], out));
        }
        if (from.isNested() && from.kind() == to.kind()) {
            return NestedCasts.kernel(from, to, orNull, context);
        }
        ScalarKernel checked = RowCast.kernel(byRow(from, to, orNull, zone), orNull, zone);
        if (isNumber(from) && isNumber(to)) {
            return NumericCasts.vectorized(from, to, checked);
        }
        return from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP
                ? new ScalingCast(Timestamps.MICROS_PER_DAY, 1, checked)
                : checked;
    }

    /** Runs a cast kernel on a whole vector, NULLs included. */
    public static void apply(ScalarKernel cast, Vector input, Vector out) {
        out.reset(input.size());
        out.addNulls(input);
        if (input.size() > 0) {
            cast.apply(new Vector[] {input}, out, input.size());
        }
    }

    private static boolean isNumber(DataType type) {
        return type.isNumeric() || type.kind() == Kind.BOOLEAN;
    }

    private static RowCast byRow(DataType from, DataType to, boolean orNull, ZoneId zone) {
        if (to.kind() == Kind.VARCHAR) {
            TextFormatter formatter = TextFormatter.of(from, zone);
            return (input, out, row) -> {
                ByteBuilder bytes = out.asBytes().beginValue();
                int start = bytes.length();
                formatter.format(input, row, bytes);
                out.asBytes().endValue(row, start);
                return true;
            };
        }
        if (from.kind() == Kind.VARCHAR) {
            TextParser parser = orNull ? TextParser.lenient(to, zone) : TextParser.of(to, zone);
            return (input, out, row) -> {
                BytesVector text = input.asBytes();
                return parser.parse(text.data(), text.start(row), text.length(row), out, row);
            };
        }
        if (isNumber(from) && isNumber(to)) {
            return NumericCasts.byRow(from, to);
        }
        LongUnaryOperator temporal = temporal(from.kind(), to.kind(), zone);
        if (temporal == null) {
            return (input, out, row) -> false;
        }
        return (input, out, row) -> {
            long value = temporal.applyAsLong(input.asLongs().values()[row]);
            out.asLongs().values()[row] = value;
            return value != Timestamps.INVALID;
        };
    }

    /** Casts among dates and timestamps go through the wall clock, and give {@link Timestamps#INVALID} for a failure. */
    private static @Nullable LongUnaryOperator temporal(Kind from, Kind to, ZoneId zone) {
        LongUnaryOperator toClock = switch (from) {
            case DATE -> days -> Timestamps.of(days, 0);
            case TIMESTAMP -> LongUnaryOperator.identity();
            case TIMESTAMPTZ -> instant -> TimeZones.toLocal(instant, zone);
            default -> null;
        };
        LongUnaryOperator fromClock = switch (to) {
            case DATE -> clock -> clock == Timestamps.INVALID ? clock : Timestamps.date(clock);
            case TIME ->
                from != Kind.TIMESTAMP
                        ? null
                        : clock -> Timestamps.isFinite(clock) ? Timestamps.time(clock) : Timestamps.INVALID;
            case TIMESTAMP -> LongUnaryOperator.identity();
            case TIMESTAMPTZ -> clock -> TimeZones.toInstant(clock, zone);
            default -> null;
        };
        return toClock == null || fromClock == null ? null : toClock.andThen(fromClock);
    }
}
