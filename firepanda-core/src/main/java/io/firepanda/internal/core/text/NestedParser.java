package io.firepanda.internal.core.text;

import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.MapKeys;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.time.ZoneId;
import java.util.List;

/**
 * Reads lists, maps, structs and tuples: it cuts the text into members, unquotes each, and hands it to its type's
 * parser.
 */
final class NestedParser implements TextParser {
    private static final String OPENERS = "[{(";
    private static final String CLOSERS = "]})";

    private final DataType type;
    private final boolean isLenient;
    private final List<TextParser> parsers;
    private final TextCursor text = new TextCursor();
    private final ByteBuilder member = new ByteBuilder();

    /** Whether the member had no quotes, so that it may be the word NULL or be absent. */
    private boolean isBare;

    NestedParser(DataType type, ZoneId zone, boolean isLenient) {
        this.type = type;
        this.isLenient = isLenient;
        parsers = NestedFormatter.memberTypes(type)
                .map(child -> isLenient ? TextParser.lenient(child, zone) : TextParser.of(child, zone))
                .toList();
    }

    @Override
    public boolean parse(byte[] data, int start, int length, Vector out, int row) {
        text.reset(data, start, length).trim();
        if (type.kind() == DataType.Kind.MAP) {
            return text.take('{') && map(out.asList(), row) && text.atEnd();
        } else if (out instanceof ListVector list) {
            return text.take('[')
                    && list(list, row)
                    && text.atEnd()
                    && (type.kind() != DataType.Kind.ARRAY || list.length(row) == type.arrayLength());
        }
        StructVector struct = out.asStruct();
        for (int index = 0; index < parsers.size(); index++) {
            struct.field(index).setNull(row);
        }
        return (text.take('{') ? struct(struct, row) : text.take('(') && tuple(struct, row)) && text.atEnd();
    }

    private boolean list(ListVector out, int row) {
        Vector elements = out.elements();
        int first = elements.size();
        if (!text.skipSpaces().take(']')) {
            do {
                if (!readMember(',', ']', true) || !store(0, elements, elements.addRow())) {
                    elements.resize(first);
                    return false;
                }
            } while (text.next() == ',');
        }
        out.setView(row, first, elements.size() - first);
        return true;
    }

    private boolean map(ListVector out, int row) {
        StructVector entries = out.elements().asStruct();
        int first = entries.size();
        if (!text.skipSpaces().take('}')) {
            do {
                int entry = entries.addRow();
                boolean hasKey = readMember('=', '=', true)
                        && text.take('=')
                        && store(0, entries.field(0), entry)
                        && !entries.field(0).isNull(entry);
                if (!hasKey || !readMember(',', '}', true) || !store(1, entries.field(1), entry)) {
                    entries.resize(first);
                    return false;
                }
            } while (text.next() == ',');
        }
        out.setView(row, first, entries.size() - first);
        if (isLenient) {
            return MapKeys.areValid(out, row);
        }
        MapKeys.check(out, row);
        return true;
    }

    private boolean struct(StructVector out, int row) {
        if (text.skipSpaces().take('}')) {
            return true;
        }
        do {
            int field = readMember(':', ':', false) && text.take(':') ? fieldNamed(member.toString()) : -1;
            if (field < 0 || !readMember(',', '}', true) || !store(field, out.field(field), row)) {
                return false;
            }
        } while (text.next() == ',');
        return true;
    }

    private boolean tuple(StructVector out, int row) {
        for (int field = 0; !text.skipSpaces().take(')'); field++) {
            if (field == parsers.size() || !readMember(',', ')', true) || !store(field, out.field(field), row)) {
                return false;
            }
            text.take(',');
        }
        return true;
    }

    private int fieldNamed(String name) {
        return type.fields().stream().map(Field::name).toList().indexOf(name);
    }

    private boolean store(int parser, Vector out, int row) {
        out.clearNull(row);
        if (isBare && member.length() == 4 && member.toString().equalsIgnoreCase("null")) {
            out.setNull(row);
        } else if (!parsers.get(parser).parse(member.bytes(), 0, member.length(), out, row)) {
            out.setNull(row);
            return isLenient;
        }
        return true;
    }

    /** Reads up to either delimiter, without the spaces around. What is in brackets is kept as it is, for the next level. */
    private boolean readMember(char separator, char closer, boolean mayNest) {
        member.clear();
        isBare = true;
        int significant = 0;
        text.skipSpaces();
        while (text.peek() != separator && text.peek() != closer) {
            int letter = text.next();
            if (letter == '\'' || letter == '"') {
                isBare = false;
                copyQuoted(letter, false);
            } else if (letter == '\\' && (text.peek() == '\'' || text.peek() == '"')) {
                member.append(text.next());
            } else if (mayNest && OPENERS.indexOf(letter) >= 0) {
                copyBracketed(letter);
            } else {
                member.append(letter);
            }
            if (text.atEnd()) {
                return false;
            }
            significant = TextCursor.isSpace(letter) ? significant : member.length();
        }
        member.truncate(significant);
        return true;
    }

    private void copyQuoted(int quote, boolean keepsEscapes) {
        while (!text.atEnd() && !text.take(quote)) {
            if (text.take('\\') && keepsEscapes) {
                member.append('\\');
            }
            member.append(text.next());
        }
    }

    private void copyBracketed(int opener) {
        StringBuilder awaited = new StringBuilder().append(CLOSERS.charAt(OPENERS.indexOf(opener)));
        member.append(opener);
        while (!awaited.isEmpty() && !text.atEnd()) {
            int letter = text.next();
            member.append(letter);
            if (letter == '\'' || letter == '"') {
                copyQuoted(letter, true);
                member.append(letter);
            } else if (letter == '\\' && (text.peek() == '\'' || text.peek() == '"')) {
                member.append(text.next());
            } else if (letter == awaited.charAt(awaited.length() - 1)) {
                awaited.setLength(awaited.length() - 1);
            } else if (OPENERS.indexOf(letter) >= 0) {
                awaited.append(CLOSERS.charAt(OPENERS.indexOf(letter)));
            }
        }
    }
}
