package io.firepanda.internal.excel;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The notation {@code _x0001_}, in which a workbook stores the characters that XML cannot. fastexcel does not know it. */
final class CellText {
    private static final Pattern ESCAPE = Pattern.compile("_x([0-9A-Fa-f]{4})_");

    /** An underscore is escaped where it could be taken for the start of an escape. */
    private static final Pattern UNSAFE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x[0-9A-Fa-f]{4})");

    private CellText() {}

    static String escape(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(found -> String.format(
                        Locale.ROOT, "_x%04X_", (int) found.group().charAt(0)));
    }

    static String unescape(String stored) {
        if (!stored.contains("_x")) {
            return stored;
        }
        return ESCAPE.matcher(stored)
                .replaceAll(
                        found -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))));
    }
}
