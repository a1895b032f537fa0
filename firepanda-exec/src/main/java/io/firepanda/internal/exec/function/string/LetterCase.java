package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;

/** Changes case one code point at a time, so that the number of characters stays the same. */
enum LetterCase {
    LOWER,
    UPPER;

    private static final int LETTERS = 26;
    private static final int SHARP_S = 0xDF;
    private static final int CAPITAL_SHARP_S = 0x1E9E;

    /** The code points below this one, which cover Latin, Greek and Cyrillic, take one or two bytes. */
    private static final int THREE_BYTES = 0x800;

    private static final char[] LOWERED = LOWER.tabulate();
    private static final char[] RAISED = UPPER.tabulate();

    /** What each of those becomes, or 0 if that has another number of bytes. */
    private char[] tabulate() {
        char[] table = new char[THREE_BYTES];
        for (int letter = 0; letter < THREE_BYTES; letter++) {
            int other = convert(letter);
            table[letter] = other < THREE_BYTES && (other < 0x80) == (letter < 0x80) ? (char) other : 0;
        }
        return table;
    }

    void append(byte[] data, int start, int end, ByteBuilder out) {
        if (Utf8.isAscii(data, start, end)) {
            appendAscii(data, start, end, out);
        } else {
            int at = appendWhileNarrow(data, start, end, out);
            while (at < end) {
                Utf8.append(convert(Utf8.codePointAt(data, at)), out);
                at = appendWhileNarrow(data, at + Utf8.width(data[at]), end, out);
            }
        }
    }

    /** Converts the characters that the table has, and gives the position of the first other. */
    private int appendWhileNarrow(byte[] data, int start, int end, ByteBuilder out) {
        char[] converted = this == LOWER ? LOWERED : RAISED;
        int shift = out.extend(end - start) - start;
        byte[] target = out.bytes();
        int at = start;
        while (at < end) {
            int lead = data[at];
            if (lead >= 0) {
                target[shift + at++] = (byte) converted[lead];
                continue;
            }
            int letter = lead < (byte) 0xE0 ? converted[(lead & 0x1F) << 6 | data[at + 1] & 0x3F] : 0;
            if (letter == 0) {
                break;
            }
            target[shift + at++] = (byte) (0xC0 | letter >> 6);
            target[shift + at++] = (byte) (0x80 | letter & 0x3F);
        }
        out.truncate(shift + at);
        return at;
    }

    void appendAscii(byte[] data, int start, int end, ByteBuilder out) {
        int first = this == LOWER ? 'A' : 'a';
        int shift = out.extend(end - start) - start;
        byte[] target = out.bytes();
        int at = start;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            ByteWords.set(target, at + shift, flipLetters(ByteWords.get(data, at), first));
        }
        for (; at < end; at++) {
            target[at + shift] = (byte) flipLetters(data[at], first);
        }
    }

    /** Each addition sets a lane's high bit if its ASCII code reaches a limit. Two places down is the bit of the case. */
    private static long flipLetters(long word, int first) {
        long fromFirst = word + (0x80 - first) * ByteWords.ONES;
        long pastLast = word + (0x80 - first - LETTERS) * ByteWords.ONES;
        return word ^ (fromFirst & ~pastLast & ByteWords.HIGH_BITS) >>> 2;
    }

    private int convert(int letter) {
        return this == LOWER
                ? Character.toLowerCase(letter)
                : letter == SHARP_S ? CAPITAL_SHARP_S : Character.toUpperCase(letter);
    }
}
