package io.firepanda.internal.core.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import io.firepanda.internal.core.vector.Vector;

/** Reads FLOAT and DOUBLE. A number too large for the type is infinite. */
final class FloatParser implements TextParser {
    private final boolean isFloat;
    private final TextCursor text = new TextCursor();

    FloatParser(boolean isFloat) {
        this.isFloat = isFloat;
    }

    @Override
    public boolean parse(byte[] data, int start, int length, Vector out, int row) {
        double[] values = out.asDoubles().values();
        if (isPlain(text.reset(data, start, length))) {
            values[row] = isFloat
                    ? JavaFloatParser.parseFloat(data, start, length)
                    : JavaDoubleParser.parseDouble(data, start, length);
            return true;
        }
        String numeral = Numerals.decimal(text.reset(data, start, length).trim());
        if (numeral != null) {
            values[row] = isFloat ? JavaFloatParser.parseFloat(numeral) : JavaDoubleParser.parseDouble(numeral);
            return true;
        }
        boolean negative = text.reset(data, start, length).trim().take('-');
        if (!negative) {
            text.take('+');
        }
        boolean isInfinite = text.restIs("inf") || text.restIs("infinity");
        values[row] = Math.copySign(isInfinite ? Double.POSITIVE_INFINITY : Double.NaN, negative ? -1 : 1);
        return isInfinite || text.restIs("nan");
    }

    /** Whether this is a form that Java reads alike. Java also takes suffixes and hexadecimal, which SQL does not. */
    private static boolean isPlain(TextCursor text) {
        text.take('-');
        boolean hasDigits = text.skipDigits() > 0;
        if (text.take('.')) {
            hasDigits |= text.skipDigits() > 0;
        }
        if (hasDigits && text.take("e")) {
            hasDigits = (text.take('-') || text.take('+') || text.atDigit()) && text.skipDigits() > 0;
        }
        return hasDigits && text.atEnd();
    }
}
