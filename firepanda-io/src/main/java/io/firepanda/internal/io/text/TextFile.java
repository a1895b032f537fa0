package io.firepanda.internal.io.text;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.Options;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A file as UTF-8 text, whatever its compression and encoding. Offsets count the bytes of that text. */
public record TextFile(DataFile file, boolean isGzip, Charset charset) {
    public static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    static final int BUFFER_BYTES = 1 << 16;

    private static final int MAGIC_BYTES = 4;
    private static final int EXCERPT_BYTES = 60;

    private static final Map<String, Charset> ENCODINGS = Map.of(
            "utf-8", StandardCharsets.UTF_8,
            "utf-16", StandardCharsets.UTF_16LE,
            "utf-16le", StandardCharsets.UTF_16LE,
            "utf-16be", StandardCharsets.UTF_16BE,
            "latin-1", StandardCharsets.ISO_8859_1,
            "windows-1252", WINDOWS_1252);

    /** What files that are no text begin with, one character a byte. */
    private static final Map<String, String> OTHER_KINDS = Map.of(
            "PK\003\004", "a ZIP archive or a workbook",
            "\320\317\021\340", "an Excel workbook",
            "(\265/\375", "compressed with zstd",
            "\3757zX", "compressed with xz",
            "\377\376\0\0", "in UTF-32",
            "\0\0\376\377", "in UTF-32");

    /** Tells gzip and UTF-16 by a file's first bytes, unless the options {@code compression} and {@code encoding} say. */
    public static TextFile detect(DataFile file, Options options) throws IOException {
        String compression = options.choice("compression", List.of("auto", "none", "gzip"), "auto");
        boolean isGzip =
                compression.equals("auto") ? magic(file, false).startsWith("\037\213") : compression.equals("gzip");
        String magic = magic(file, isGzip);
        if (OTHER_KINDS.containsKey(magic)) {
            throw new UnsupportedFeatureException(
                    "The file " + file.name() + " is " + OTHER_KINDS.get(magic) + ", which is not supported");
        }
        Charset shown = magic.matches("(?s)\376\377.*|\0[^\0]\0[^\0]")
                ? StandardCharsets.UTF_16BE
                : magic.matches("(?s)\377\376.*|[^\0]\0[^\0]\0") ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_8;
        String named =
                options.choice("encoding", ENCODINGS.keySet().stream().sorted().toList(), "");
        boolean isShown = named.isEmpty() || (named.equals("utf-16") && shown.equals(StandardCharsets.UTF_16BE));
        return new TextFile(file, isGzip, isShown ? shown : requireNonNull(ENCODINGS.get(named)));
    }

    private static String magic(DataFile file, boolean isGzip) throws IOException {
        return new String(
                new TextFile(file, isGzip, StandardCharsets.UTF_8).head(MAGIC_BYTES), StandardCharsets.ISO_8859_1);
    }

    /** The length of the byte order mark that text begins with, if any. */
    public static int markLength(byte[] head) {
        return new String(head, 0, Math.min(head.length, 3), StandardCharsets.UTF_8).equals("\uFEFF") ? 3 : 0;
    }

    /** The start of some text, in quotes, for a message. */
    public static String excerpt(byte[] data, int start, int end) {
        String text = new String(data, start, Math.min(end - start, EXCERPT_BYTES), StandardCharsets.UTF_8);
        return "'" + text.replaceAll("\\p{Cntrl}", " ") + (end - start > EXCERPT_BYTES ? "...'" : "'");
    }

    /** Whether an offset in the text is that offset in the file. */
    boolean isSeekable() {
        return !isGzip && charset.equals(StandardCharsets.UTF_8);
    }

    /** Up to {@code length} bytes from the start. */
    public byte[] head(int length) throws IOException {
        try (InputStream text = open()) {
            return text.readNBytes(length);
        }
    }

    InputStream open() throws IOException {
        InputStream stored = file.path().openStream();
        return isSeekable() ? stored : new Decoding(stored);
    }

    /** The error for what lies at an offset. Lines are counted only now, so that reading need not count them. */
    public DataException errorAt(long offset, String cause) {
        return new DataException("Cannot read " + file.name() + ", line " + linesAt(offset)[0] + ": " + cause);
    }

    /** The lines, counted from 1, that some ascending offsets lie on. */
    public long[] linesAt(long... offsets) {
        long[] lines = new long[offsets.length];
        byte[] buffer = new byte[BUFFER_BYTES];
        long line = 1;
        long position = 0;
        byte previous = 0;
        try (InputStream text = open()) {
            for (int index = 0; index < offsets.length; index++) {
                for (int count = 1; count > 0; position += count) {
                    count = text.readNBytes(buffer, 0, (int) Math.min(buffer.length, offsets[index] - position));
                    for (int at = 0; at < count; at++) {
                        line += buffer[at] == '\r' || (buffer[at] == '\n' && previous != '\r') ? 1 : 0;
                        previous = buffer[at];
                    }
                }
                lines[index] = line;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines;
    }

    /** Throws an {@link Undecodable} unless some bytes, which lie at {@code offset}, are UTF-8. */
    public void requireUtf8(byte[] data, int length, long offset) {
        if (!Utf8.isValid(data, 0, length)) {
            byte[] mended = new String(data, 0, length, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8);
            throw new Undecodable(errorAt(
                    offset + Arrays.mismatch(data, 0, length, mended, 0, mended.length),
                    "the text is not valid UTF-8. The option encoding names another encoding"));
        }
    }

    /** Whether this is UTF-8 with some damage, as opposed to a one-byte encoding, in which a valid sequence is an accident. */
    public boolean isDamagedUtf8() throws IOException {
        long balance = 0;
        try (Reader text = new InputStreamReader(open(), StandardCharsets.UTF_8)) {
            char[] buffer = new char[BUFFER_BYTES];
            for (int count = text.read(buffer); count > 0; count = text.read(buffer)) {
                for (int at = 0; at < count; at++) {
                    balance +=
                            buffer[at] == '\uFFFD' ? -1 : buffer[at] > Byte.MAX_VALUE ? Undecodable.ACCIDENT_ODDS : 0;
                }
            }
        }
        return balance >= 0;
    }

    /** Bytes that are not UTF-8. Whoever does not try another encoding throws {@link #error} in its place. */
    public static final class Undecodable extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private static final int ACCIDENT_ODDS = 20;

        Undecodable(DataException error) {
            super(error);
        }

        public DataException error() {
            return (DataException) requireNonNull(getCause());
        }
    }

    /** Inflates and transcodes, and reports damage as an error in the data. */
    private final class Decoding extends InputStream {
        private InputStream source;
        private @Nullable Reader letters;
        private boolean isStarted;
        private byte[] pending = new byte[0];
        private int taken;

        Decoding(InputStream stored) {
            source = stored;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int start, int length) throws IOException {
            try {
                if (!isStarted) {
                    isStarted = true;
                    source = isGzip ? new GZIPInputStream(new BufferedInputStream(source), BUFFER_BYTES) : source;
                    letters = charset.equals(StandardCharsets.UTF_8)
                            ? null
                            : new InputStreamReader(source, charset.newDecoder());
                }
                return letters == null ? source.read(target, start, length) : transcode(letters, target, start, length);
            } catch (ZipException | EOFException e) {
                throw file.corrupt("its gzip data is damaged or cut short");
            } catch (CharacterCodingException e) {
                throw file.corrupt("it is not text in " + charset + ". The option encoding names another encoding");
            }
        }

        private int transcode(Reader from, byte[] target, int start, int length) throws IOException {
            if (taken == pending.length) {
                char[] buffer = new char[BUFFER_BYTES + 1];
                int count = from.read(buffer, 0, BUFFER_BYTES);
                if (count < 0) {
                    return -1;
                } else if (Character.isHighSurrogate(buffer[count - 1])) {
                    buffer[count++] = (char) from.read();
                }
                pending = new String(buffer, 0, count).getBytes(StandardCharsets.UTF_8);
                taken = 0;
            }
            int count = Math.min(length, pending.length - taken);
            System.arraycopy(pending, taken, target, start, count);
            taken += count;
            return count;
        }

        @Override
        public void close() throws IOException {
            source.close();
        }
    }
}
