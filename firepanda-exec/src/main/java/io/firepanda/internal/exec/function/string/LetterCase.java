package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.ByteBuilder;

/** Changes case one code point at a time, so that the number of characters stays the same. */
enum LetterCase {
    LOWER,
    UPPER;

    private static final int SHARP_S = 0xDF;
    private static final int CAPITAL_SHARP_S = 0x1E9E;

    void append(byte[] data, int start, int end, ByteBuilder out) {
        if (!Utf8.isAscii(data, start, end)) {
            for (int at = start; at < end; at += Utf8.width(data[at])) {
                Utf8.append(convert(Utf8.codePointAt(data, at)), out);
            }
            return;
        }
        int first = this == LOWER ? 'A' : 'a';
        int shift = out.extend(end - start) - start;
        byte[] target = out.bytes();
        for (int at = start; at < end; at++) {
            int offset = data[at] - first;
            int isLetter = ~(offset | ('Z' - 'A' - offset)) >> 31;
            target[at + shift] = (byte) (data[at] ^ (isLetter & ('a' - 'A')));
        }
    }

    private int convert(int letter) {
        return this == LOWER
                ? Character.toLowerCase(letter)
                : letter == SHARP_S ? CAPITAL_SHARP_S : Character.toUpperCase(letter);
    }
}
