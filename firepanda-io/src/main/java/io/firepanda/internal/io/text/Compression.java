package io.firepanda.internal.io.text;

import io.airlift.compress.MalformedInputException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.io.binary.Aircompressor;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.Options;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.TaggedInputStream;

/**
 * How a text file is packed.
 *
 * @param name as Commons Compress has it, or {@link #NONE}
 * @param maxBytes the most that it may unpack to
 */
public record Compression(String name, long maxBytes) {
    private static final String NONE = "none";

    /** By the values of the option {@code compression}. */
    private static final Map<String, String> NAMES = Map.of(
            NONE,
            NONE,
            "uncompressed",
            NONE,
            "gzip",
            CompressorStreamFactory.GZIP,
            "bzip2",
            CompressorStreamFactory.BZIP2,
            "zstd",
            CompressorStreamFactory.ZSTANDARD,
            "zip",
            ArchiveStreamFactory.ZIP);

    /**
     * Text seldom packs fiftyfold, while a few kilobytes of bzip2 can hold gigabytes. gzip has no limit, since it
     * cannot pass a thousandfold.
     */
    private static final long MAX_RATIO = 200;

    private static final long ALWAYS_ALLOWED_BYTES = 128L << 20;

    /** What the option {@code compression} says, or else the library makes of the file's first bytes. */
    static Compression of(DataFile file, Options options) throws IOException {
        String given = options.choice(
                "compression",
                Stream.concat(
                                Stream.of("auto", "auto_detect"),
                                NAMES.keySet().stream().sorted())
                        .toList(),
                "auto");
        String name = NAMES.containsKey(given) ? NAMES.get(given) : detected(file);
        if (file.size() == 0 && !given.equals(NONE) && file.name().matches("(?is).*\\.(gz|zst|bz2|zip)")) {
            throw file.corrupt("it is empty, which no compressed file is");
        } else if (!NAMES.containsValue(name)) {
            throw new UnsupportedFeatureException(
                    "The file " + file.name() + " is compressed with " + name + ", which is not supported");
        }
        boolean isLimited = !name.equals(NONE) && !name.equals(CompressorStreamFactory.GZIP);
        return new Compression(
                name,
                options.integer(
                        "max_unpacked_size",
                        0,
                        Long.MAX_VALUE,
                        isLimited ? Math.max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * file.size()) : Long.MAX_VALUE));
    }

    /** Raw deflate is left out, since its signature is two letters of text. */
    private static String detected(DataFile file) throws IOException {
        byte[] head;
        try (InputStream stored = file.path().openStream()) {
            head = stored.readNBytes(Long.SIZE);
        }
        try {
            return ZipArchiveInputStream.matches(head, head.length)
                    ? ArchiveStreamFactory.ZIP
                    : CompressorStreamFactory.detect(new ByteArrayInputStream(head))
                            .replace(CompressorStreamFactory.DEFLATE, NONE);
        } catch (CompressorException unknown) {
            return NONE;
        }
    }

    boolean isNone() {
        return name.equals(NONE);
    }

    /**
     * The file's content. Damage is an error in the data, and a failure of its storage stays an {@link IOException}.
     */
    InputStream open(DataFile file) throws IOException {
        InputStream stored = file.path().openStream();
        if (isNone()) {
            return stored;
        }
        Unpacking unpacking = new Unpacking(file, new TaggedInputStream(stored));
        try {
            return unpacking.start();
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    private final class Unpacking extends ProxyInputStream {
        private final DataFile file;
        private final TaggedInputStream stored;
        private long unpacked;

        Unpacking(DataFile file, TaggedInputStream stored) {
            super(stored);
            this.file = file;
            this.stored = stored;
        }

        InputStream start() throws IOException {
            InputStream buffered = new BufferedInputStream(stored, TextFile.BUFFER_BYTES);
            try {
                in = switch (name) {
                    case ArchiveStreamFactory.ZIP -> new ZipInputStream(buffered, StandardCharsets.ISO_8859_1);
                    case CompressorStreamFactory.ZSTANDARD -> Aircompressor.zstdStream(buffered);
                    default -> new CompressorStreamFactory(true).createCompressorInputStream(name, buffered);
                };
                if (in instanceof ZipInputStream archive && !nextFile(archive)) {
                    throw file.corrupt("it is an archive of no file");
                }
            } catch (IOException e) {
                handleIOException(e);
            }
            return this;
        }

        /** Passes over folders, and what macOS adds. */
        private boolean nextFile(ZipInputStream archive) throws IOException {
            ZipEntry entry = archive.getNextEntry();
            while (entry != null
                    && (entry.isDirectory() || entry.getName().matches("(?s)__MACOSX/.*|(.*/)?\\.DS_Store"))) {
                afterRead((int) Math.min(Integer.MAX_VALUE, archive.skip(maxBytes - unpacked)));
                entry = archive.getNextEntry();
            }
            if (entry != null && entry.getName().matches("(?s)\\[Content_Types].xml|(_rels|docProps|xl)/.*")) {
                throw new UnsupportedFeatureException("The file " + file.name()
                        + " is a workbook, which is not supported as text: read it with read_xlsx");
            }
            return entry != null;
        }

        @Override
        public int read(byte[] target, int start, int length) throws IOException {
            try {
                return super.read(target, start, length);
            } catch (MalformedInputException | IndexOutOfBoundsException e) {
                throw damaged();
            }
        }

        @Override
        protected void afterRead(int count) throws IOException {
            unpacked += Math.max(0, count);
            if (unpacked >= maxBytes && count != 0) {
                throw new LimitExceededException("The file " + file.name() + " unpacks to " + maxBytes
                        + " bytes or more. The option max_unpacked_size raises that limit");
            } else if (count < 0 && in instanceof ZipInputStream archive && nextFile(archive)) {
                throw new UnsupportedFeatureException(
                        "The file " + file.name() + " is an archive of several files, which is not supported");
            }
        }

        @Override
        protected void handleIOException(IOException error) throws IOException {
            for (Throwable cause = error; cause != null; cause = cause.getCause()) {
                stored.throwIfCauseOf(cause);
            }
            throw damaged();
        }

        private DataException damaged() {
            return file.corrupt("its " + (name.equals(CompressorStreamFactory.GZIP) ? "gzip" : name)
                    + " data is damaged or cut short");
        }
    }
}
