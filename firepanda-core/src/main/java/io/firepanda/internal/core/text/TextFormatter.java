package io.firepanda.internal.core.text;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;

/** Prints the values of one type as {@code CAST(x AS VARCHAR)} does. It has no state, so threads may share it. */
@FunctionalInterface
public interface TextFormatter {
    /** Appends the UTF-8 text of a row that is not NULL. */
    void format(Vector vector, int row, ByteBuilder out);

    /** The formatter of a type; only TIMESTAMPTZ depends on the zone. */
    static TextFormatter of(DataType type, ZoneId zone) {
        int scale = type.scale();
        boolean hasWholePart = scale == 0 || type.precision() > scale;
        return switch (TypeDescriptor.of(type).text()) {
            case NULL -> (vector, row, out) -> out.append("NULL");
            case BOOLEAN -> (vector, row, out) -> out.append(longAt(vector, row) != 0 ? "true" : "false");
            case EXACT_NUMBER -> (vector, row, out) -> NumberText.exact(vector, row, scale, hasWholePart, out);
            case FLOATING_POINT -> {
                boolean isSingle = type.kind() == DataType.Kind.FLOAT;
                yield (vector, row, out) -> FloatText.append(vector.asDoubles().values()[row], isSingle, out);
            }
            case VERBATIM, JSON ->
                (vector, row, out) -> {
                    BytesVector text = vector.asBytes();
                    out.append(text.data(), text.start(row), text.length(row));
                };
            case ESCAPED_BYTES -> BlobText::format;
            case DATE -> (vector, row, out) -> TemporalText.date(longAt(vector, row), out);
            case TIME -> (vector, row, out) -> TemporalText.time(longAt(vector, row), out);
            case TIMESTAMP -> (vector, row, out) -> TemporalText.timestamp(longAt(vector, row), out);
            case INSTANT -> (vector, row, out) -> TemporalText.instant(longAt(vector, row), zone, out);
            case INTERVAL -> (vector, row, out) -> TemporalText.interval(vector.asInt128(), row, out);
            case NESTED -> new NestedFormatter(type, zone);
            case RESCALED_TIMESTAMP -> {
                TimeUnit unit = TypeDescriptor.of(type).unit();
                yield (vector, row, out) -> TemporalText.timestamp(longAt(vector, row), unit, out);
            }
            case UUID -> UuidText::format;
            case LABEL -> (vector, row, out) -> out.append(type.labels().get((int) longAt(vector, row)));
        };
    }

    /** The text of one value; {@code NULL} for a NULL. */
    static String format(Value value, ZoneId zone) {
        if (value.isNull()) {
            return "NULL";
        }
        ByteBuilder out = new ByteBuilder();
        of(value.type(), zone).format(value.toVector(), 0, out);
        return out.toString();
    }

    private static long longAt(Vector vector, int row) {
        return vector.asLongs().values()[row];
    }
}
