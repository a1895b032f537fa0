package io.firepanda.internal.excel;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;

/**
 * What one cell holds.
 *
 * @param payload that of a {@link Value} of the kind's type
 * @param stored the text in the file, which for a date is its serial number
 */
record CellValue(CellKind kind, Object payload, String stored) {
    static CellValue ofText(CellKind kind, String text) {
        return new CellValue(kind, text, text);
    }

    /** An empty text looks like no cell at all, so it decides neither a type nor where a table ends. */
    boolean isBlank() {
        return stored.isEmpty();
    }

    /** The cell in a column of text, or as a column's name. */
    String text() {
        if (payload instanceof String text) {
            return text;
        } else if (payload instanceof Double number
                && number == Math.rint(number)
                && Math.abs(number) < Long.MAX_VALUE) {
            return number == 0
                    ? "0"
                    : new BigDecimal(stored).setScale(0, RoundingMode.HALF_EVEN).toPlainString();
        }
        return TextFormatter.format(new Value(kind.type(), payload), ZoneOffset.UTC);
    }
}
