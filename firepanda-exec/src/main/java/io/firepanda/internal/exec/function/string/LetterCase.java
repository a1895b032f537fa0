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

    void append(byte[] data, int start, int end, ByteBuilder out) {
        if (Utf8.isAscii(data, start, end)) {
            appendAscii(data, start, end, out);
        } else {
            for (int at = start; at < end; at += Utf8.width(data[at])) {
                Utf8.append(convert(Utf8.codePointAt(data, at)), out);
            }
        }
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
