package io.firepanda.internal.core.text;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.vector.ByteWords;
import java.nio.charset.StandardCharsets;
import java.util.function.IntPredicate;

/** A position in a range of bytes, with the steps that the parsers share. It is reused from value to value. */
public final class TextCursor {
    private static final int END = -1;

    private byte[] data = new byte[0];
    private int position;
    private int end;

    public TextCursor reset(byte[] bytes, int start, int length) {
        data = bytes;
        position = start;
        end = start + length;
        return this;
    }

    public static boolean isSpace(int letter) {
        return letter == ' ' || (letter >= '\t' && letter <= '\r');
    }

    public static boolean isDigit(int letter) {
        return letter >= '0' && letter <= '9';
    }

    public int position() {
        return position;
    }

    public void moveTo(int newPosition) {
        position = newPosition;
    }

    public boolean atEnd() {
        return position >= end;
    }

    public boolean atDigit() {
        return isDigit(peek());
    }

    /** The next byte, unsigned, or -1 at the end. */
    public int peek() {
        return position < end ? data[position] & 0xFF : END;
    }

    public int next() {
        return position < end ? data[position++] & 0xFF : END;
    }

    public boolean take(int letter) {
        boolean found = peek() == letter;
        position += found ? 1 : 0;
        return found;
    }

    /** Takes an ASCII word in any letter case. */
    public boolean take(String word) {
        if (end - position < word.length()) {
            return false;
        }
        for (int index = 0; index < word.length(); index++) {
            if (lower(data[position + index]) != lower(word.charAt(index))) {
                return false;
            }
        }
        position += word.length();
        return true;
    }

    private static int lower(int letter) {
        return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
    }

    /** Takes a word only if nothing follows it. */
    public boolean restIs(String word) {
        return end - position == word.length() && take(word);
    }

    public TextCursor skipSpaces() {
        while (isSpace(peek())) {
            position++;
        }
        return this;
    }

    /** Drops the spaces at both ends. */
    public TextCursor trim() {
        while (end > position && isSpace(data[end - 1])) {
            end--;
        }
        return skipSpaces();
    }

    /** Takes up to {@code maxDigits} digits, at most 18, and gives their number; -1 if there is none. */
    public long number(int maxDigits) {
        int first = position;
        long value = 0;
        while (position - first < maxDigits && atDigit()) {
            value = value * 10 + data[position++] - '0';
        }
        return position == first ? -1 : value;
    }

    /** Takes any number of digits, a word at a time, and gives that number. */
    public int skipDigits() {
        int first = position;
        while (position < end && position <= data.length - Long.BYTES) {
            long others = ByteWords.nonDigits(ByteWords.get(data, position));
            position = Math.min(end, position + Long.numberOfTrailingZeros(others) / Byte.SIZE);
            if (others != 0) {
                return position - first;
            }
        }
        while (atDigit()) {
            position++;
        }
        return position - first;
    }

    /** Takes the digits after a point, and gives the first six as millionths. */
    public long millionths() {
        int first = position;
        long value = Math.max(number(6), 0) * Decimals.powerOfTen(6 - (position - first));
        skipDigits();
        return value;
    }

    /** Takes bytes while they pass a test. */
    public String takeWhile(IntPredicate test) {
        int first = position;
        while (!atEnd() && test.test(peek())) {
            position++;
        }
        return new String(data, first, position - first, StandardCharsets.UTF_8);
    }
}
