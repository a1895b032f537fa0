package io.firepanda.internal.core.text;

import io.firepanda.internal.core.type.Uuids;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Reads and prints UUIDs. */
final class UuidText {
    private static final int WORD_DIGITS = 16;
    private static final int LENGTH = 36;

    /** A bit for each digit that a hyphen comes before. */
    private static final int HYPHENS = 1 << 8 | 1 << 12 | 1 << 16 | 1 << 20;

    private static final byte[] DIGITS = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);

    private UuidText() {}

    static void format(Vector vector, int row, ByteBuilder out) {
        long high = Uuids.flip(vector.asInt128().high()[row]);
        long low = vector.asInt128().low()[row];
        int at = out.extend(LENGTH);
        byte[] text = out.bytes();
        for (int digit = 0; digit < 2 * WORD_DIGITS; digit++) {
            if ((HYPHENS >> digit & 1) != 0) {
                text[at++] = '-';
            }
            text[at++] = DIGITS[(int) ((digit < WORD_DIGITS ? high : low) << 4 * digit >>> 60)];
        }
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
