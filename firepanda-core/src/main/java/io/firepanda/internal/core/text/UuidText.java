package io.firepanda.internal.core.text;

import io.firepanda.internal.core.type.Uuids;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.Vector;
import java.util.HexFormat;

/** Reads and prints UUIDs. */
final class UuidText {
    private static final int WORD_DIGITS = 16;
    private static final int LENGTH = 36;

    private UuidText() {}

    static void format(Vector vector, int row, ByteBuilder out) {
        long high = Uuids.flip(vector.asInt128().high()[row]);
        long low = vector.asInt128().low()[row];
        int at = out.extend(LENGTH);
        byte[] text = out.bytes();
        ByteWords.set(text, at, ByteWords.hexDigits((int) (high >>> Integer.SIZE), false));
        writeGroups((int) high, text, at + 8);
        writeGroups((int) (low >>> Integer.SIZE), text, at + 18);
        ByteWords.set(text, at + 28, ByteWords.hexDigits((int) low, false));
    }

    /** Writes {@code -xxxx-xxxx}. */
    private static void writeGroups(int number, byte[] text, int at) {
        long digits = ByteWords.hexDigits(number, false);
        ByteWords.set(text, at + 2, digits);
        ByteWords.set(
                text,
                at,
                '-'
                        | (digits & 0xFFFF_FFFFL) << Byte.SIZE
                        | (long) '-' << 5 * Byte.SIZE
                        | digits >>> Integer.SIZE << 6 * Byte.SIZE);
    }

    /** Takes 32 digits in either case, with hyphens anywhere, and perhaps in braces. */
    static boolean parse(byte[] data, int start, int length, Vector out, int row) {
        int braces = length > 1 && data[start] == '{' && data[start + length - 1] == '}' ? 1 : 0;
        long high = 0;
        long low = 0;
        int digits = 0;
        for (int at = start + braces; at < start + length - braces; at++) {
            if (HexFormat.isHexDigit(data[at])) {
                high = high << 4 | low >>> 60;
                low = low << 4 | HexFormat.fromHexDigit(data[at]);
                digits++;
            } else if (data[at] != '-') {
                return false;
            }
        }
        out.asInt128().set(row, Uuids.flip(high), low);
        return digits == 2 * WORD_DIGITS;
    }
}
