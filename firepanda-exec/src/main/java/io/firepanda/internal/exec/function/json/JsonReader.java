package io.firepanda.internal.exec.function.json;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.json.JsonDocument;
import io.firepanda.internal.core.json.JsonText;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.MapKeys;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** Reads the JSON values at one place into a vector of a type. It serves one thread. */
final class JsonReader {
    /** What is made of JSON that does not fit. */
    enum Mode {
        /** NULL, even for text that is no JSON. */
        TRY_CAST,
        /** NULL. */
        LENIENT,
        /** An error, but keys that the type lacks are passed over. */
        STRICT,
        /** An error. */
        CAST
    }

    private static final byte[] DIGITS = {'0', '1'};

    private final DataType type;
    private final Mode mode;
    private final JsonDocument document;
    private final List<JsonReader> members;
    private final List<byte[]> keys;
    private final TextParser parser;
    private final ByteBuilder text = new ByteBuilder();

    private JsonReader(DataType type, Mode mode, JsonDocument document, ZoneId zone) {
        this.type = type;
        this.mode = mode;
        this.document = document;
        DataType owner = type.kind() == DataType.Kind.MAP ? type.elementType() : type;
        List<Field> fields = Lane.of(owner) == Lane.LIST
                ? List.of(new Field("", owner.elementType()))
                : owner.isNested() ? owner.fields() : List.of();
        this.members = Lists.map(fields, field -> new JsonReader(field.type(), mode, document, zone));
        this.keys = Lists.map(fields, field -> field.name().getBytes(StandardCharsets.UTF_8));
        this.parser = TextParser.of(type.isNested() ? DataType.NULL : type, zone);
    }

    static ScalarKernel kernel(DataType type, Mode mode, ZoneId zone) {
        JsonDocument document = new JsonDocument();
        JsonReader reader = new JsonReader(type, mode, document, zone);
        return Row.strictIn(1, row -> {
            if (mode != Mode.TRY_CAST) {
                JsonKernels.parse(document, row, 0);
            } else if (!document.tryParse(row.data(0), row.start(0), row.length(0))) {
                row.setNull();
                return;
            }
            reader.read(0, row.out(), row.index());
        });
    }

    private boolean isStrict() {
        return mode == Mode.STRICT || mode == Mode.CAST;
    }

    private void read(int value, Vector out, int row) {
        if (value == JsonDocument.ABSENT
                || document.kind(value) == JsonDocument.Kind.NULL
                || type.equals(DataType.NULL)) {
            setNull(out, row);
        } else if (!(out instanceof ListVector list
                ? list(value, list, row)
                : out instanceof StructVector struct ? struct(value, struct, row) : scalar(value, out, row))) {
            if (isStrict()) {
                throw new DataException("Cannot read the JSON " + excerpt(value) + " as " + type);
            }
            setNull(out, row);
        }
    }

    private static void setNull(Vector out, int row) {
        out.setNull(row);
        for (int field = 0; out instanceof StructVector struct && field < struct.fieldCount(); field++) {
            setNull(struct.field(field), row);
        }
    }

    private String excerpt(int value) {
        text.clear();
        JsonText.write(document, value, text);
        return new String(text.bytes(), 0, Math.min(text.length(), 100), StandardCharsets.UTF_8)
                + (text.length() > 100 ? "..." : "");
    }

    private boolean list(int value, ListVector out, int row) {
        boolean isMap = type.kind() == DataType.Kind.MAP;
        if (document.kind(value) != (isMap ? JsonDocument.Kind.OBJECT : JsonDocument.Kind.ARRAY)
                || (type.kind() == DataType.Kind.ARRAY && document.size(value) != type.arrayLength())) {
            return false;
        }
        Vector elements = out.elements();
        out.setView(row, elements.size(), document.size(value));
        document.forEachMember(value, member -> {
            int element = elements.addRow();
            if (isMap) {
                members.get(0).read(member - 1, elements.asStruct().field(0), element);
                members.get(1).read(member, elements.asStruct().field(1), element);
            } else {
                members.get(0).read(member, elements, element);
            }
        });
        return !isMap || MapKeys.areDistinct(out, row);
    }

    private boolean struct(int value, StructVector out, int row) {
        boolean isTuple = type.isTuple();
        // As in DuckDB, a lenient reading makes a struct of NULLs of what is no object.
        if ((isStrict() && document.kind(value) != (isTuple ? JsonDocument.Kind.ARRAY : JsonDocument.Kind.OBJECT))
                || (mode == Mode.CAST && document.size(value) != members.size())) {
            return false;
        }
        for (int field = 0; field < members.size(); field++) {
            int member = isTuple ? document.element(value, field) : document.member(value, keys.get(field));
            if (isStrict()
                    && (member == JsonDocument.ABSENT || (!isTuple && isRepeated(value, member, keys.get(field))))) {
                return false;
            }
            members.get(field).read(member, out.field(field), row);
        }
        return true;
    }

    private boolean isRepeated(int object, int member, byte[] key) {
        return mode == Mode.STRICT && document.memberFrom(object, document.next(member), key) != JsonDocument.ABSENT;
    }

    private boolean scalar(int value, Vector out, int row) {
        JsonDocument.Kind kind = document.kind(value);
        boolean isNumber = kind == JsonDocument.Kind.INTEGER || kind == JsonDocument.Kind.REAL;
        if (type.equals(DataType.JSON)) {
            Extractions.json(document, value, out, row);
            return true;
        } else if (kind == JsonDocument.Kind.REAL
                && type.equals(DataType.VARCHAR)
                && Double.isFinite(JsonText.toDouble(document, value))) {
            out.set(
                    row,
                    TextFormatter.format(
                            new Value(DataType.DOUBLE, JsonText.toDouble(document, value)), ZoneOffset.UTC));
            return true;
        } else if (kind == JsonDocument.Kind.STRING || out instanceof BytesVector) {
            text.clear();
            document.appendText(value, text);
            return parser.parse(text.bytes(), 0, text.length(), out, row);
        } else if (document.isContainer(value) || !(type.isNumeric() || type.equals(DataType.BOOLEAN))) {
            return false;
        } else if (!isNumber || type.equals(DataType.BOOLEAN)) {
            return parser.parse(
                    DIGITS,
                    (isNumber ? JsonText.toDouble(document, value) != 0 : kind == JsonDocument.Kind.TRUE) ? 1 : 0,
                    1,
                    out,
                    row);
        } else if (kind == JsonDocument.Kind.REAL && type.isInteger()) {
            // As a DOUBLE is cast: a half goes to the even neighbour.
            byte[] whole = Double.toString(Math.rint(JsonText.toDouble(document, value)))
                    .getBytes(StandardCharsets.US_ASCII);
            return parser.parse(whole, 0, whole.length, out, row);
        }
        return parser.parse(document.data(), document.start(value), document.length(value), out, row);
    }
}
