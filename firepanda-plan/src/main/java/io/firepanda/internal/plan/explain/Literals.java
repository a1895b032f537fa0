package io.firepanda.internal.plan.explain;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.types.DataType;
import java.time.ZoneOffset;
import java.util.regex.Pattern;

/** Writes constants and names as SQL does, on one line. */
final class Literals {
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");

    private Literals() {}

    /** Keywords are not quoted: the text is for reading, and must not change when the dialect gains one. */
    static String identifier(String name) {
        return WORD.matcher(name).matches() ? name : oneLine(Identifiers.quote(name));
    }

    static String string(String text) {
        return "'" + oneLine(text.replace("'", "''")) + "'";
    }

    static String constant(Value value) {
        if (value.isNull()) {
            return "NULL";
        }
        DataType type = value.type();
        String text = TextFormatter.format(value, ZoneOffset.UTC);
        if (type.equals(DataType.VARCHAR)) {
            return string(text);
        } else if (type.isNested()) {
            return oneLine(text);
        }
        boolean isBare = type.isFloatingPoint()
                ? Double.isFinite(value.asDouble())
                : type.isNumeric() || type.equals(DataType.BOOLEAN);
        return isBare ? text : type.kind() + " " + string(text);
    }

    static String oneLine(String text) {
        return text.replace("\n", "\\n").replace("\r", "\\r");
    }
}
