package io.firepanda.internal.core.text;

import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** Prints {@code [1, 2]}, {@code {'a': 1}} and {@code (1, 2)}, quoting a member that would not read back otherwise. */
final class NestedFormatter implements TextFormatter {
    private static final String PUNCTUATION = "\\\"'(),:=[]{}";

    private final DataType type;
    private final List<TextFormatter> members;

    NestedFormatter(DataType type, ZoneId zone) {
        this.type = type;
        members = type.kind() == DataType.Kind.LIST
                ? List.of(TextFormatter.of(type.elementType(), zone))
                : type.fields().stream()
                        .map(field -> TextFormatter.of(field.type(), zone))
                        .toList();
    }

    @Override
    public void format(Vector vector, int row, ByteBuilder out) {
        if (vector instanceof ListVector list) {
            out.append('[');
            for (int index = 0; index < list.length(row); index++) {
                member(members.get(0), list.elements(), list.start(row) + index, out.append(index > 0 ? ", " : ""));
            }
            out.append(']');
            return;
        }
        boolean isTuple = type.isTuple();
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

    private static void member(TextFormatter formatter, Vector vector, int row, ByteBuilder out) {
        if (vector.isNull(row)) {
            out.append("NULL");
            return;
        }
        int start = out.length();
        formatter.format(vector, row, out);
        if (!vector.type().isNested() && needsQuotes(out.bytes(), start, out.length())) {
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
