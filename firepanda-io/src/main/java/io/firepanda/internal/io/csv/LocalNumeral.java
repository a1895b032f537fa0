package io.firepanda.internal.io.csv;

import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.ByteBuilder;

/** Rewrites a number with a decimal comma or with thousands separators as SQL writes it. It serves one thread. */
final class LocalNumeral {
    private static final int GROUP_DIGITS = 3;
    private static final int NO_BREAK_SPACE = 0xA0;
    private static final int NARROW_SPACE = 0x202F;
    private static final int APOSTROPHE = 0x2019;

    private static final int MINUS_SIGN = 0x2212;
    private static final int EN_DASH = 0x2013;

    /** After a plus sign, a whole number of this many bytes is more likely a telephone's. */
    private static final int TELEPHONE_LENGTH = 7;

    private final ByteBuilder plain = new ByteBuilder();
    private byte[] data = new byte[0];
    private int at;
    private int end;
    private boolean isWhole;
    private boolean isGrouped;
    private boolean hasLocalSign;

    /** What {@link #rewrite} made. */
    ByteBuilder plain() {
        return plain;
    }

    boolean isWhole() {
        return isWhole;
    }

    boolean isGrouped() {
        return isGrouped;
    }

    /** Whether its sign is other than a hyphen before it. */
    boolean hasLocalSign() {
        return hasLocalSign;
    }

    /** Whether the text is a number with this decimal separator. With a leading zero it is a code instead. */
    boolean rewrite(byte[] text, int start, int textEnd, int decimal) {
        data = text;
        at = start;
        end = textEnd;
        plain.clear();
        boolean hasPlus = readSign();
        int first = peek();
        int digits = copyDigits();
        if ((first == '0' && digits > 1)
                || !copyGroups(digits > 0 && digits <= GROUP_DIGITS && first != '0', decimal)) {
            return false;
        }
        isWhole = peek() != decimal;
        if (!isWhole) {
            at++;
            plain.append('.');
            // With no digit after it, the mark is that of an ordinal or a list as often as that of a number.
            digits = copyDigits();
        }
        if (digits > 0 && (copy('e') || copy('E'))) {
            isWhole = false;
            if (!copy('-')) {
                copy('+');
            }
            digits = copyDigits();
        }
        return digits > 0 && at == end && !(hasPlus && isWhole && textEnd - start > TELEPHONE_LENGTH);
    }

    /** Takes a sign before or after the digits, or the brackets of a negative amount, and says whether it is a plus. */
    private boolean readSign() {
        int first = at < end ? Utf8.codePointAt(data, at) : -1;
        int last = end - at > 1 ? data[end - 1] : -1;
        boolean isLeading = first == '+' || first == MINUS_SIGN || first == EN_DASH;
        boolean isBracketed = first == '(' && last == ')';
        hasLocalSign = !copy('-') && (isLeading || isBracketed || last == '-' || last == '+');
        boolean isPlus = hasLocalSign && (isLeading ? first : last) == '+';
        if (hasLocalSign) {
            at += isLeading || isBracketed ? Utf8.width(data[at]) : 0;
            end -= isLeading ? 0 : 1;
            plain.append(isPlus ? "" : "-");
        }
        return isPlus;
    }

    private boolean copyGroups(boolean mayGroup, int decimal) {
        int separator = at < end ? Utf8.codePointAt(data, at) : -1;
        isGrouped = separator == (decimal == '.' ? ',' : '.')
                || separator == ' '
                || separator == '\''
                || separator == NO_BREAK_SPACE
                || separator == NARROW_SPACE
                || separator == APOSTROPHE;
        while (isGrouped && at < end && Utf8.codePointAt(data, at) == separator) {
            at += Utf8.width(data[at]);
            if (!mayGroup || copyDigits() != GROUP_DIGITS) {
                return false;
            }
        }
        return true;
    }

    private int peek() {
        return at < end ? data[at] : -1;
    }

    private boolean copy(int letter) {
        if (peek() != letter) {
            return false;
        }
        plain.append(data[at++]);
        return true;
    }

    private int copyDigits() {
        int start = at;
        while (TextCursor.isDigit(peek())) {
            at++;
        }
        plain.append(data, start, at - start);
        return at - start;
    }
}
