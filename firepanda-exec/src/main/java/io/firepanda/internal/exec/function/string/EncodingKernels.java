package io.firepanda.internal.exec.function.string;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NarrowView;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;

/** Digests, and the ways to spell bytes and numbers as text. */
final class EncodingKernels {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final int MAX_PADDED_LENGTH = 64;

    private EncodingKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("md5", call -> digest("MD5"));
        catalog.addScalar("sha1", call -> digest("SHA-1"));
        catalog.addScalar("sha256", call -> digest("SHA-256"));
        catalog.addScalar("hex", Row.each(row -> spell(row, 4)));
        catalog.addScalar("bin", Row.each(row -> spell(row, 1)));
        catalog.addScalar("unhex", Row.each(row -> unspell(row, 4)));
        catalog.addScalar("unbin", Row.each(row -> unspell(row, 1)));
        catalog.addScalar("to_base", Row.each(EncodingKernels::toBase));
        catalog.addScalar("encode", Row.each(row -> row.setView(0, row.start(0), row.end(0))));
        catalog.addScalar("decode", Row.each(row -> {
            requireUtf8(row.data(0), row.start(0), row.end(0));
            row.setView(0, row.start(0), row.end(0));
        }));
        catalog.addScalar(
                "to_base64", Row.each(row -> row.setString(Base64.getEncoder().encodeToString(row.getBytes(0)))));
        catalog.addScalar("from_base64", Row.each(EncodingKernels::fromBase64));
        catalog.addScalar("url_encode", Row.each(EncodingKernels::urlEncode));
        catalog.addScalar("url_decode", Row.each(EncodingKernels::urlDecode));
        catalog.addScalar(
                "format_bytes",
                Row.each(row -> row.setString(size(row.getLong(0), 1024, "KiB", "MiB", "GiB", "TiB", "PiB"))));
        catalog.addScalar(
                "formatreadabledecimalsize",
                Row.each(row -> row.setString(size(row.getLong(0), 1000, "kB", "MB", "GB", "TB", "PB"))));
    }

    private static ScalarKernel digest(String algorithm) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            return Row.kernel(row -> row.setString(HexFormat.of().formatHex(digest.digest(row.getBytes(0)))));
        } catch (NoSuchAlgorithmException e) {
            throw new UnsupportedFeatureException("This JVM has no " + algorithm, e);
        }
    }

    /** Bytes keep their leading zeros. A number drops them, and is in two's complement. */
    private static void spell(Row row, int bitsPerDigit) {
        row.writeBytes(out -> {
            if (row.argument(0) instanceof BytesVector) {
                byte[] data = row.data(0);
                int at = row.start(0);
                int end = row.end(0);
                for (;
                        bitsPerDigit == 4 && at <= Math.min(end - Integer.BYTES, data.length - Long.BYTES);
                        at += Integer.BYTES) {
                    int to = out.extend(Long.BYTES);
                    ByteWords.set(
                            out.bytes(),
                            to,
                            ByteWords.hexDigits(Integer.reverseBytes((int) ByteWords.get(data, at)), true));
                }
                for (; at < end; at++) {
                    spell(data[at], Byte.SIZE, bitsPerDigit, out);
                }
                return;
            }
            long high = row.argument(0) instanceof Int128Vector wide ? wide.high()[row.index()] : 0;
            long low = NarrowView.target(row.argument(0))[row.index()];
            spell(high, Long.SIZE - Long.numberOfLeadingZeros(high), bitsPerDigit, out);
            spell(low, high != 0 ? Long.SIZE : Long.SIZE - Long.numberOfLeadingZeros(low | 1), bitsPerDigit, out);
        });
    }

    /** Appends the digits that cover the lowest {@code bits} of a word. */
    private static void spell(long word, int bits, int bitsPerDigit, ByteBuilder out) {
        int digits = (bits + bitsPerDigit - 1) / bitsPerDigit;
        int end = out.extend(digits) + digits;
        byte[] text = out.bytes();
        for (int digit = 0; digit < digits; digit++) {
            text[end - 1 - digit] =
                    (byte) HEX.toLowHexDigit((int) (word >>> digit * bitsPerDigit) & ((1 << bitsPerDigit) - 1));
        }
    }

    private static void unspell(Row row, int bitsPerDigit) {
        byte[] digits = row.getBytes(0);
        row.writeBytes(out -> {
            int value = 0;
            for (int at = 0; at < digits.length; at++) {
                int digit = HexFormat.isHexDigit(digits[at]) ? HexFormat.fromHexDigit(digits[at]) : -1;
                if (digit >>> bitsPerDigit != 0) {
                    throw new DataException("'" + row.getString(0) + "' is not in base " + (1 << bitsPerDigit));
                }
                value = value << bitsPerDigit | digit;
                if (((digits.length - 1 - at) * bitsPerDigit & Byte.SIZE - 1) == 0) {
                    out.append(value);
                }
            }
        });
    }

    private static void toBase(Row row) {
        long radix = row.getLong(1);
        long length = row.getLong(2, 0);
        if (row.getLong(0) < 0
                || radix < Character.MIN_RADIX
                || radix > Character.MAX_RADIX
                || length < 0
                || length > MAX_PADDED_LENGTH) {
            throw new DataException(
                    "to_base needs a number of at least 0, a radix from 2 to 36, and a length from 0 to "
                            + MAX_PADDED_LENGTH);
        }
        row.writeBytes(out -> {
            int count = 1;
            for (long power = radix, most = row.getLong(0);
                    power <= most && power > 0;
                    power = Math.multiplyHigh(power, radix) == 0 ? power * radix : 0) {
                count++;
            }
            count = Math.max(count, (int) length);
            int start = out.extend(count);
            long rest = row.getLong(0);
            for (int at = start + count - 1; at >= start; at--, rest /= radix) {
                int digit = (int) (rest % radix);
                out.bytes()[at] = (byte) (digit < 10 ? '0' + digit : 'A' + digit - 10);
            }
        });
    }

    private static void fromBase64(Row row) {
        if (row.length(0) % 4 != 0) {
            throw new DataException("The length of Base64 text must be a multiple of 4, not " + row.length(0));
        }
        try {
            byte[] bytes = Base64.getDecoder().decode(row.getBytes(0));
            row.writeBytes(out -> out.append(bytes, 0, bytes.length));
        } catch (IllegalArgumentException e) {
            throw new DataException("The text is not Base64: " + e.getMessage(), e);
        }
    }

    private static void urlEncode(Row row) {
        row.writeBytes(out -> {
            for (byte value : row.getBytes(0)) {
                if (value > 0 && (Character.isLetterOrDigit(value) || "_-~.".indexOf(value) >= 0)) {
                    out.append(value);
                } else {
                    spell(value, Byte.SIZE, 4, out.append('%'));
                }
            }
        });
    }

    private static void urlDecode(Row row) {
        byte[] text = row.getBytes(0);
        row.writeBytes(out -> {
            int start = out.length();
            for (int at = 0; at < text.length; at++) {
                boolean isEscape = text[at] == '%'
                        && at + 2 < text.length
                        && HexFormat.isHexDigit(text[at + 1])
                        && HexFormat.isHexDigit(text[at + 2]);
                out.append(
                        isEscape
                                ? HexFormat.fromHexDigit(text[++at]) << 4 | HexFormat.fromHexDigit(text[++at])
                                : text[at]);
            }
            requireUtf8(out.bytes(), start, out.length());
        });
    }

    private static void requireUtf8(byte[] data, int start, int end) {
        if (!Utf8.isValid(data, start, end)) {
            throw new DataException("The decoded bytes are not valid UTF-8");
        }
    }

    /** One decimal place, cut off rather than rounded. */
    private static String size(long bytes, int base, String... units) {
        if (bytes > -base && bytes < base) {
            return bytes + (Math.abs(bytes) == 1 ? " byte" : " bytes");
        }
        long inSmaller = bytes;
        int unit = 0;
        while (unit < units.length - 1 && Math.abs(inSmaller / base) >= base) {
            inSmaller /= base;
            unit++;
        }
        return inSmaller / base + "." + Math.abs(inSmaller % base) * 10 / base + " " + units[unit];
    }
}
