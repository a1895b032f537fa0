package io.firepanda.internal.exec.function.cast;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.time.TimeScales;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.type.Uuids;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.json.JsonKernels;
import io.firepanda.internal.exec.kernel.Borrowing;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.TimeUnit;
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
        if (from.equals(to) || (from.kind() == Kind.JSON && to.kind() == Kind.VARCHAR)) {
            return NullTolerant.of((arguments, out, count) -> Borrowing.all(arguments[0], out));
        }
        if (Coercion.castsByMembers(from, to)) {
            return NestedCasts.kernel(from, to, orNull, context);
        }
        if (from.kind() == Kind.JSON || (from.kind() == Kind.VARCHAR && to.equals(DataType.list(DataType.JSON)))) {
            return JsonKernels.casting(to, orNull, zone);
        }
        if (to.kind() == Kind.JSON && from.kind() != Kind.VARCHAR) {
            return JsonKernels.printing(from, zone);
        }
        if (from.kind() == Kind.STRUCT && !from.isTuple() && to.kind() == Kind.MAP) {
            return NestedCasts.structToMap(from, to, orNull, context);
        }
        if (from.kind() == Kind.ENUM) {
            return ofLabels(from, kernel(DataType.VARCHAR, to, orNull, context));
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

    /**
     * An ENUM is cast as its labels are. They become a dictionary, so that what follows can work on each label once.
     */
    private static ScalarKernel ofLabels(DataType from, ScalarKernel fromText) {
        BytesVector labels = new BytesVector(DataType.VARCHAR);
        (from.labels().isEmpty() ? List.of("") : from.labels())
                .forEach(label -> labels.setString(labels.addRow(), label));
        BytesVector text = new BytesVector(DataType.VARCHAR);
        return NullTolerant.of((arguments, out, count) -> {
            text.reset(count);
            text.addNulls(arguments[0]);
            long[] positions = arguments[0].asLongs().values();
            int[] codes = text.useDictionary(labels);
            for (int row = 0; row < count; row++) {
                codes[row] = text.isNull(row) ? 0 : (int) positions[row];
            }
            apply(fromText, text, out);
        });
    }

    private static boolean uuidToBytes(Vector input, Vector out, int row) {
        Int128Vector ids = input.asInt128();
        out.asBytes()
                .set(
                        row,
                        ByteBuffer.allocate(Uuids.BYTES)
                                .putLong(Uuids.flip(ids.high()[row]))
                                .putLong(ids.low()[row])
                                .array(),
                        0,
                        Uuids.BYTES);
        return true;
    }

    private static boolean bytesToUuid(Vector input, Vector out, int row) {
        ByteBuffer bytes = ByteBuffer.wrap(
                input.asBytes().data(),
                input.asBytes().start(row),
                input.asBytes().length(row));
        if (bytes.remaining() != Uuids.BYTES) {
            return false;
        }
        out.asInt128().set(row, Uuids.flip(bytes.getLong()), bytes.getLong());
        return true;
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
        if (from.kind() == Kind.UUID && to.kind() == Kind.BLOB) {
            return Casts::uuidToBytes;
        }
        if (from.kind() == Kind.BLOB && to.kind() == Kind.UUID) {
            return Casts::bytesToUuid;
        }
        LongUnaryOperator temporal = temporal(from, to, zone);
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
    private static @Nullable LongUnaryOperator temporal(DataType from, DataType to, ZoneId zone) {
        LongUnaryOperator toClock = switch (from.kind()) {
            case TIMESTAMP_S, TIMESTAMP_MS, TIMESTAMP_NS -> rescaling(from, DataType.TIMESTAMP);
            case DATE -> days -> Timestamps.of(days, 0);
            case TIMESTAMP -> LongUnaryOperator.identity();
            case TIMESTAMPTZ -> instant -> TimeZones.toLocal(instant, zone);
            default -> null;
        };
        LongUnaryOperator fromClock = switch (to.kind()) {
            case TIMESTAMP_S, TIMESTAMP_MS, TIMESTAMP_NS -> rescaling(DataType.TIMESTAMP, to);
            case DATE -> clock -> clock == Timestamps.INVALID ? clock : Timestamps.date(clock);
            case TIME ->
                from.kind() == Kind.DATE || from.kind() == Kind.TIMESTAMPTZ
                        ? null
                        : clock -> Timestamps.isFinite(clock) ? Timestamps.time(clock) : Timestamps.INVALID;
            case TIMESTAMP -> LongUnaryOperator.identity();
            case TIMESTAMPTZ -> clock -> TimeZones.toInstant(clock, zone);
            default -> null;
        };
        return toClock == null || fromClock == null ? null : toClock.andThen(fromClock);
    }

    private static LongUnaryOperator rescaling(DataType from, DataType to) {
        TimeUnit source = TypeDescriptor.of(from).unit();
        TimeUnit target = TypeDescriptor.of(to).unit();
        return count -> TimeScales.convert(count, source, target);
    }
}
