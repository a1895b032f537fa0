package io.firepanda.internal.core.text;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.time.ZoneId;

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
        return switch (type.kind()) {
            case NULL -> (data, start, length, out, row) -> false;
            case BOOLEAN -> booleans();
            case TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT, DECIMAL -> new ExactParser(type);
            case FLOAT, DOUBLE -> new FloatParser(type.kind() == DataType.Kind.FLOAT);
            case VARCHAR ->
                (data, start, length, out, row) -> {
                    out.asBytes().set(row, data, start, length);
                    return true;
                };
            case BLOB -> BlobText::parse;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> new TemporalParser(type.kind(), zone);
            case INTERVAL -> new IntervalParser();
            case LIST, STRUCT -> new NestedParser(type, zone, false);
        };
    }

    /** As {@link #of}, but a member of a list or struct that cannot be read is NULL, as under TRY_CAST. */
    static TextParser lenient(DataType type, ZoneId zone) {
        return type.isNested() ? new NestedParser(type, zone, true) : of(type, zone);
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
