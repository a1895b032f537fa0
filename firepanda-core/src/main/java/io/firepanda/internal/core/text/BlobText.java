package io.firepanda.internal.core.text;

import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import java.util.HexFormat;

/** The text of a BLOB: printable ASCII stands for itself, and any other byte is {@code \xHH}. */
final class BlobText {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private BlobText() {}

    static void format(Vector vector, int row, ByteBuilder out) {
        BytesVector blobs = vector.asBytes();
        for (int index = 0; index < blobs.length(row); index++) {
            byte value = blobs.data()[blobs.start(row) + index];
            if (value >= ' ' && value <= '~' && value != '\\' && value != '\'' && value != '"') {
                out.append(value);
            } else {
                out.append('\\').append('x').append(HEX.toHighHexDigit(value)).append(HEX.toLowHexDigit(value));
            }
        }
    }

    static boolean parse(byte[] data, int start, int length, Vector out, int row) {
        ByteBuilder bytes = out.asBytes().beginValue();
        int first = bytes.length();
        int end = start + length;
        int at = start;
        while (at < end) {
            if (data[at] >= 0 && data[at] != '\\') {
                bytes.append(data[at++]);
            } else if (data[at] == '\\'
                    && at + 3 < end
                    && data[at + 1] == 'x'
                    && HexFormat.isHexDigit(data[at + 2])
                    && HexFormat.isHexDigit(data[at + 3])) {
                bytes.append(HexFormat.fromHexDigit(data[at + 2]) << 4 | HexFormat.fromHexDigit(data[at + 3]));
                at += 4;
            } else {
                return false;
            }
        }
        out.asBytes().endValue(row, first);
        return true;
    }
}
