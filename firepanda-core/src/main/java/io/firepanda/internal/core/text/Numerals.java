package io.firepanda.internal.core.text;

import org.jspecify.annotations.Nullable;

/** The full grammar of a number, for the rare text that the parsers' quick paths leave. */
final class Numerals {
    private Numerals() {}

    /** Reads {@code [sign] digits [. digits] [e [sign] digits]} to the end, and gives it without underscores; or null. */
    static @Nullable String decimal(TextCursor text) {
        StringBuilder plain = new StringBuilder();
        sign(text, plain);
        boolean hasDigits = digits(text, 10, plain);
        if (text.take('.')) {
            hasDigits |= digits(text, 10, plain.append('.'));
        }
        if (hasDigits && text.take("e")) {
            sign(text, plain.append('e'));
            hasDigits = digits(text, 10, plain);
        }
        return hasDigits && text.atEnd() ? plain.toString() : null;
    }

    private static void sign(TextCursor text, StringBuilder plain) {
        if (text.take('-')) {
            plain.append('-');
        } else {
            text.take('+');
        }
    }

    /** Takes digits, which single underscores may group. */
    static boolean digits(TextCursor text, int radix, StringBuilder plain) {
        int before = plain.length();
        while (Character.digit(text.peek(), radix) >= 0) {
            plain.append((char) text.next());
            if (text.take('_') && Character.digit(text.peek(), radix) < 0) {
                text.moveTo(text.position() - 1);
            }
        }
        return plain.length() > before;
    }
}
