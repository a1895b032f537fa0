package io.firepanda.internal.io.text;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.text.Utf8;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.mozilla.universalchardet.UniversalDetector;

/** Has the charset of a text named. */
final class Encodings {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    /** On fewer bytes outside ASCII than this, the library often takes Western text for another script. */
    private static final int MIN_EVIDENCE = 200;

    private Encodings() {}

    /** By any name that the JDK knows, or DuckDB. */
    static Charset named(String name) {
        try {
            return Charset.forName(name.equalsIgnoreCase("latin-1") ? "latin1" : name);
        } catch (IllegalArgumentException unknown) {
            throw new UnsupportedFeatureException(
                    "The value " + name
                            + " of the option encoding is not supported: give a name such as utf-8, windows-1251 or shift_jis",
                    unknown);
        }
    }

    /** Jackson tells Unicode's encodings apart by their first bytes, with or without a mark. */
    static Charset unicode(byte[] head) throws IOException {
        try (IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false)) {
            return Charset.forName(new ByteSourceJsonBootstrapper(context, head, 0, head.length)
                    .detectEncoding()
                    .getJavaName());
        } catch (CharConversionException noByteOrderInUse) {
            return StandardCharsets.UTF_8;
        }
    }

    /** The charset of a text that has ASCII's letters, by its first stretch that has any others. */
    static Charset extendingAscii(InputStream text) throws IOException {
        byte[] stretch = new byte[2 * TextFile.BUFFER_BYTES];
        int length;
        Checkpoint checkpoint = new Checkpoint();
        do {
            checkpoint.spend(TextFile.BUFFER_BYTES);
            length = text.readNBytes(stretch, 0, TextFile.BUFFER_BYTES);
        } while (length > 0 && Utf8.isAscii(stretch, 0, length));
        length += text.readNBytes(stretch, length, TextFile.BUFFER_BYTES);
        if (Utf8.isValid(stretch, 0, length < stretch.length ? length : Utf8.backward(stretch, 0, length, 1))) {
            return StandardCharsets.UTF_8;
        }
        String name = UniversalDetector.detectCharset(new ByteArrayInputStream(stretch, 0, length));
        boolean isTrusted = name != null
                && Charset.isSupported(name)
                && (name.equals("UTF-8")
                        || IntStream.range(0, length)
                                        .filter(at -> stretch[at] < 0)
                                        .count()
                                >= MIN_EVIDENCE);
        return isTrusted ? Charset.forName(name) : WINDOWS_1252;
    }
}
