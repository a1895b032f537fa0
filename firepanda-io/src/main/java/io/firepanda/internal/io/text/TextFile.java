package io.firepanda.internal.io.text;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.Options;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** A file as UTF-8 text, whatever its compression and encoding. Offsets count the bytes of that text. */
public record TextFile(DataFile file, Compression compression, Charset charset, List<String> warnings) {
    /** The options that say how to get at the text. */
    public static final Set<String> OPTIONS = Set.of("compression", "encoding", "max_unpacked_size");

    static final int BUFFER_BYTES = 1 << 16;

    private static final int EXCERPT_BYTES = 60;

    /** A file in the compression and the encoding that the options or the libraries name. */
    public static TextFile of(DataFile file, Options options) throws IOException {
        Compression compression = Compression.of(file, options);
        String named = options.text("encoding");
        Charset charset = named == null ? null : Encodings.named(named);
        if (charset != null && !charset.equals(StandardCharsets.UTF_16)) {
            return new TextFile(file, compression, charset, List.of());
        }
        try (InputStream content = compression.open(file)) {
            byte[] head = content.readNBytes(Long.SIZE * Byte.SIZE);
            Charset unicode = Encodings.unicode(head);
            if (charset != null || markLength(head) > 0 || !unicode.equals(StandardCharsets.UTF_8)) {
                return new TextFile(
                        file,
                        compression,
                        charset == null || unicode.equals(StandardCharsets.UTF_16BE)
                                ? unicode
                                : StandardCharsets.UTF_16LE,
                        List.of());
            }
            Charset guessed =
                    Encodings.extendingAscii(new SequenceInputStream(new ByteArrayInputStream(head), content));
            boolean isUtf8 = guessed.equals(StandardCharsets.UTF_8);
            if (!isUtf8 && IntStream.range(0, head.length).anyMatch(at -> head[at] == 0)) {
                throw file.corrupt("it is not text. The option encoding names an encoding, if it has one");
            }
            return new TextFile(
                    file,
                    compression,
                    guessed,
                    isUtf8
                            ? List.of()
                            : List.of(file.name() + ": it is not UTF-8, and was read as "
                                    + guessed.name().replace("windows", "Windows")
                                    + ". The option encoding settles it"));
        }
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
        return compression.isNone() && charset.equals(StandardCharsets.UTF_8);
    }

    /** Up to {@code length} bytes from the start. */
    public byte[] head(int length) throws IOException {
        try (InputStream text = open()) {
            return text.readNBytes(length);
        }
    }

    InputStream open() throws IOException {
        InputStream content = compression.open(file);
        return charset.equals(StandardCharsets.UTF_8)
                ? content
                : new ProxyInputStream(ReaderInputStream.builder()
                        .setReader(new InputStreamReader(content, charset.newDecoder()))
                        .setCharset(StandardCharsets.UTF_8)
                        .get()) {
                    @Override
                    protected void handleIOException(IOException error) throws IOException {
                        if (error instanceof CharacterCodingException) {
                            throw file.corrupt(
                                    "it is not text in " + charset + ". The option encoding names another encoding");
                        }
                        throw error;
                    }
                };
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

    /** Throws unless some bytes, which lie at {@code offset}, are UTF-8. */
    public void requireUtf8(byte[] data, int length, long offset) {
        if (!Utf8.isValid(data, 0, length)) {
            byte[] mended = new String(data, 0, length, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8);
            throw errorAt(
                    offset + Arrays.mismatch(data, 0, length, mended, 0, mended.length),
                    "the text is not valid UTF-8. The option encoding names another encoding");
        }
    }
}
