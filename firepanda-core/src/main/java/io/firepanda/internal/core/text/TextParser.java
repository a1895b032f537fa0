package io.firepanda.internal.core.text;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.json.JsonDocument;
import io.firepanda.internal.core.type.TextForm;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads the values of one type as a cast from VARCHAR does. It keeps scratch, so it serves one thread. */
@FunctionalInterface
public interface TextParser {
    /**
     * Reads UTF-8 text into a row of {@code out}, without touching the row's NULL flag.
     *
     * @return false if the text is not a value of the type; the row is then undefined
     */
    boolean parse(byte[] data, int start, int length, Vector out, int row);

    /** A new parser; the zone is that of a TIMESTAMPTZ that names none. */
    static TextParser of(DataType type, ZoneId zone) {
        TextForm form = TypeDescriptor.of(type).text();
        return switch (form) {
            case NULL -> (data, start, length, out, row) -> false;
            case BOOLEAN -> booleans();
            case EXACT_NUMBER -> new ExactParser(type);
            case FLOATING_POINT -> new FloatParser(type.kind() == DataType.Kind.FLOAT);
            case VERBATIM ->
                (data, start, length, out, row) -> {
                    out.asBytes().set(row, data, start, length);
                    return true;
                };
            case ESCAPED_BYTES -> BlobText::parse;
            case DATE, TIME, TIMESTAMP, INSTANT -> new TemporalParser(form, zone);
            case INTERVAL -> new IntervalParser();
            case NESTED -> new NestedParser(type, zone, false);
            case RESCALED_TIMESTAMP ->
                TemporalParser.inUnits(TypeDescriptor.of(type).unit());
            case UUID -> UuidText::parse;
            case JSON -> json();
            case LABEL -> new LabelParser(type);
        };
    }

    /** As {@link #of}, but a member of a list or struct that cannot be read is NULL, as under TRY_CAST. */
    static TextParser lenient(DataType type, ZoneId zone) {
        return type.isNested() ? new NestedParser(type, zone, true) : of(type, zone);
    }

    /** The value that some text stands for, with UTC as the zone; null if it stands for none. */
    static @Nullable Value parse(String text, DataType type) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Vector out = Vector.of(type);
        return of(type, ZoneOffset.UTC).parse(bytes, 0, bytes.length, out, out.addRow()) ? Value.at(out, 0) : null;
    }

    private static TextParser json() {
        JsonDocument document = new JsonDocument();
        return (data, start, length, out, row) -> {
            out.asBytes().set(row, data, start, length);
            return document.tryParse(data, start, length);
        };
    }

    private static TextParser booleans() {
        TextCursor text = new TextCursor();
        return (data, start, length, out, row) -> {
            text.reset(data, start, length);
            boolean isTrue = text.restIs("true")
                    || text.restIs("t")
                    || text.restIs("1")
                    || text.restIs("yes")
                    || text.restIs("y");
            out.asLongs().values()[row] = isTrue ? 1 : 0;
            return isTrue
                    || text.restIs("false")
                    || text.restIs("f")
                    || text.restIs("0")
                    || text.restIs("no")
                    || text.restIs("n");
        };
    }
}
