package io.firepanda.internal.io.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.text.LenientTemporalParser;
import io.firepanda.internal.io.text.TextFile;
import io.firepanda.types.DataType;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the JSON values at one place into a vector. It serves one thread. */
final class ValueReader {
    private final Target target;
    private final List<ValueReader> children;
    private final Map<String, Integer> fieldsByKey = new HashMap<>();
    private final TextParser cast;
    private final TokenText scalars = new TokenText();
    private final ByteBuilder json = new ByteBuilder();

    private final boolean ignoresErrors;

    /** With {@code ignoresErrors}, a value that does not cast is NULL. */
    ValueReader(Target target, ZoneId zone, boolean ignoresErrors) {
        this.target = target;
        this.ignoresErrors = ignoresErrors;
        this.children = target.children().stream()
                .map(child -> new ValueReader(child, zone, ignoresErrors))
                .toList();
        this.cast = TextParser.of(target.type().isNested() ? DataType.NULL : target.type(), zone);
        target.keys().forEach(key -> fieldsByKey.put(key, fieldsByKey.size()));
    }

    /** Reads the value at the token of a parser over {@code data}, and leaves the parser on its last token. */
    void read(JsonParser parser, byte[] data, Vector out, int row) throws IOException {
        JsonToken token = parser.currentToken();
        out.clearNull(row);
        if (token == JsonToken.VALUE_NULL) {
            setNull(out, row);
        } else if (token == JsonToken.START_OBJECT && out instanceof StructVector struct) {
            readObject(parser, data, struct, row);
        } else if (token == JsonToken.START_ARRAY && out instanceof ListVector list) {
            int first = list.elements().size();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                children.get(0)
                        .read(parser, data, list.elements(), list.elements().addRow());
            }
            list.setView(row, first, list.elements().size() - first);
        } else if (target.way() != Target.Way.GUESSED || !readGuessed(parser, out, row)) {
            boolean isJson = token.isStructStart()
                    || (token == JsonToken.VALUE_STRING
                            && (target.way() == Target.Way.AS_JSON
                                    || target.type().equals(DataType.JSON)));
            ByteBuilder text = isJson ? compact(parser, data) : scalars.text(parser);
            boolean isRead = cast.parse(text.bytes(), 0, text.length(), out, row);
            if (!isRead && ignoresErrors) {
                setNull(out, row);
            } else if (!isRead) {
                throw new JsonParseException(
                        parser,
                        TextFile.excerpt(text.bytes(), 0, text.length()) + " is not a value of the type "
                                + (out instanceof StructVector ? "object" : target.type()));
            }
        }
    }

    private boolean readGuessed(JsonParser parser, Vector out, int row) throws IOException {
        if (!(out instanceof LongVector longs)) {
            return false;
        } else if (target.type().isInteger() && parser.currentToken() == JsonToken.VALUE_NUMBER_INT) {
            longs.values()[row] = parser.getLongValue();
            return true;
        } else if (!target.type().isInteger() && scalars.moment(parser) != LenientTemporalParser.Kind.NONE) {
            longs.values()[row] = scalars.momentAs(target.type());
            return true;
        }
        return false;
    }

    private void readObject(JsonParser parser, byte[] data, StructVector out, int row) throws IOException {
        setFieldsNull(out, row);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            Integer field = fieldsByKey.get(key);
            parser.nextToken();
            if (field == null) {
                parser.skipChildren();
            } else {
                children.get(field).read(parser, data, out.field(field), row);
            }
        }
    }

    private static void setNull(Vector out, int row) {
        out.setNull(row);
        if (out instanceof StructVector struct) {
            setFieldsNull(struct, row);
        }
    }

    private static void setFieldsNull(StructVector struct, int row) {
        for (int field = 0; field < struct.fieldCount(); field++) {
            setNull(struct.field(field), row);
        }
    }

    /** The text of a string, array or object as the file has it, without the space between tokens. */
    private ByteBuilder compact(JsonParser parser, byte[] data) throws IOException {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        parser.skipChildren();
        parser.finishToken();
        int end = (int) parser.currentLocation().getByteOffset();
        json.clear();
        for (int at = start, next; at < end; at = next) {
            next = data[at] == '"' ? Framing.closingQuote(data, at, end) + 1 : at + 1;
            json.append(data, at, TextCursor.isSpace(data[at]) ? 0 : next - at);
        }
        return json;
    }
}
