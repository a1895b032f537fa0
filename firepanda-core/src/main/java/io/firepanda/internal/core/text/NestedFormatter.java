package io.firepanda.internal.core.text;

import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Prints {@code [1, 2]}, {@code {'a': 1}}, {@code {a=1}} and {@code (1, 2)}, quoting a member that would not read
 * back otherwise.
 */
final class NestedFormatter implements TextFormatter {
    private static final String PUNCTUATION = "\\\"'(),:=[]{}";

    private final DataType type;
    private final boolean isTuple;
    private final List<TextFormatter> members;

    NestedFormatter(DataType type, ZoneId zone) {
        this.type = type;
        isTuple = type.isTuple();
        members =
                memberTypes(type).map(member -> TextFormatter.of(member, zone)).toList();
    }

    @Override
    public void format(Vector vector, int row, ByteBuilder out) {
        if (type.kind() == DataType.Kind.MAP) {
            map(vector.asList(), row, out);
            return;
        } else if (vector instanceof ListVector list) {
            out.append('[');
            for (int index = 0; index < list.length(row); index++) {
                member(members.get(0), list.elements(), list.start(row) + index, out.append(index > 0 ? ", " : ""));
            }
            out.append(']');
            return;
        }

        out.append(isTuple ? '(' : '{');
        for (int index = 0; index < members.size(); index++) {
            out.append(index > 0 ? ", " : "");
            if (!isTuple) {
                int start = out.length();
                quote(out.append(type.fields().get(index).name()), start);
                out.append(": ");
            }
            member(members.get(index), vector.asStruct().field(index), row, out);
        }
        out.append(!isTuple ? "}" : members.size() == 1 ? ",)" : ")");
    }

    /** The types of a list's elements, of a struct's fields, or of a map's keys and values. */
    static Stream<DataType> memberTypes(DataType type) {
        DataType owner = type.kind() == DataType.Kind.MAP ? type.elementType() : type;
        return Lane.of(owner) == Lane.LIST
                ? Stream.of(owner.elementType())
                : owner.fields().stream().map(Field::type);
    }

    private void map(ListVector maps, int row, ByteBuilder out) {
        StructVector entries = maps.elements().asStruct();
        out.append('{');
        for (int index = 0; index < maps.length(row); index++) {
            member(members.get(0), entries.field(0), maps.start(row) + index, out.append(index > 0 ? ", " : ""));
            member(members.get(1), entries.field(1), maps.start(row) + index, out.append('='));
        }
        out.append('}');
    }

    private void member(TextFormatter formatter, Vector vector, int row, ByteBuilder out) {
        if (vector.isNull(row)) {
            out.append("NULL");
            return;
        }
        int start = out.length();
        formatter.format(vector, row, out);
        // A list of JSON prints as JSON.
        boolean isBare = vector.type().isNested()
                || (type.kind() == DataType.Kind.LIST && vector.type().equals(DataType.JSON));
        if (!isBare && needsQuotes(out.bytes(), start, out.length())) {
            quote(out, start);
        }
    }

    private static boolean needsQuotes(byte[] text, int start, int end) {
        if (start == end || TextCursor.isSpace(text[start]) || TextCursor.isSpace(text[end - 1])) {
            return true;
        }
        for (int at = start; at < end; at++) {
            if (PUNCTUATION.indexOf(text[at]) >= 0) {
                return true;
            }
        }
        return new TextCursor().reset(text, start, end - start).restIs("null");
    }

    private static void quote(ByteBuilder out, int start) {
        byte[] text = Arrays.copyOfRange(out.bytes(), start, out.length());
        out.truncate(start);
        out.append('\'');
        for (byte letter : text) {
            if (letter == '\'' || letter == '\\') {
                out.append('\\');
            }
            out.append(letter);
        }
        out.append('\'');
    }
}
