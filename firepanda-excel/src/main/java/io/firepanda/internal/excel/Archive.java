package io.firepanda.internal.excel;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Heap;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.io.format.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/**
 * A workbook's ZIP archive that has been checked against the limits. fastexcel sets none, so it is given no other.
 *
 * @param heldBytes about the heap that fastexcel takes while it has the workbook open
 */
record Archive(DataFile file, boolean hasStyles, long heldBytes) {
    static final String HOLDER = "an Excel workbook";

    private static final long MAX_FILE_BYTES = 1_000_000_000;
    private static final long MAX_UNPACKED_BYTES = 8_000_000_000L;

    /** A sheet packs to about a tenth of its size. Deflate can reach a thousandth. */
    private static final int MAX_RATIO = 100;

    /** Up to here any ratio passes, since a sheet that repeats one long text packs as well as a bomb does. */
    private static final long ALWAYS_UNPACKED_BYTES = 128_000_000;

    private static final int MAX_PARTS = 10_000;

    static Archive inspect(DataFile file, QueryContext context) throws IOException {
        requireWorkbook(file);
        try (Reservation memory = context.memory().reserve(HOLDER)) {
            memory.resize(file.size());
            Heap.admit(file.size());
            byte[] packed = new byte[(int) file.size()];
            try (InputStream stored = file.path().openStream()) {
                if (stored.readNBytes(packed, 0, packed.length) < packed.length || !file.isCurrent()) {
                    throw file.changed();
                }
            }
            try (ZipFile zip = ZipFile.builder()
                    .setSeekableByteChannel(new SeekableInMemoryByteChannel(packed))
                    .get()) {
                return inspect(file, zip, context);
            } catch (IOException e) {
                // The bytes are in memory, so this is no failure of the storage.
                throw file.corrupt("its ZIP archive is damaged or cut short (" + e.getMessage() + ")");
            }
        }
    }

    private static void requireWorkbook(DataFile file) throws IOException {
        String magic;
        try (InputStream stored = file.path().openStream()) {
            magic = new String(stored.readNBytes(4), StandardCharsets.ISO_8859_1);
        }
        if (magic.equals("\320\317\021\340")) {
            throw unsupported(file, "an .xls workbook or one with a password");
        } else if (!magic.startsWith("PK")) {
            throw file.corrupt("it is not an .xlsx workbook, which is a ZIP archive");
        } else if (file.size() > MAX_FILE_BYTES) {
            throw exceeded(file, "it is larger than the limit of " + MemoryPool.size(MAX_FILE_BYTES));
        }
    }

    private static Archive inspect(DataFile file, ZipFile zip, QueryContext context) throws IOException {
        List<ZipArchiveEntry> parts = Collections.list(zip.getEntries());
        requireStatedSizes(file, parts);
        ContentCheck check = new ContentCheck(file);
        for (ZipArchiveEntry part : parts) {
            if (!zip.canReadEntryData(part) || part.getMethod() > ZipArchiveEntry.DEFLATED) {
                throw unsupported(file, "a ZIP archive with a password, or with a compression other than Deflate");
            }
            try (PartStream content = new PartStream(file, part, zip.getInputStream(part), context)) {
                check.add(content);
                content.finish();
            }
        }
        return check.finish();
    }

    /** Goes by the archive's directory alone, so that a bomb is refused before any of it is unpacked. */
    private static void requireStatedSizes(DataFile file, List<ZipArchiveEntry> parts) {
        if (parts.size() > MAX_PARTS) {
            throw exceeded(file, "it has more parts than the limit of " + MAX_PARTS);
        }
        long limit = Math.min(MAX_UNPACKED_BYTES, Math.max(ALWAYS_UNPACKED_BYTES, MAX_RATIO * file.size()));
        long left = limit;
        for (ZipArchiveEntry part : parts) {
            if (part.getSize() < 0 || part.getSize() > left) {
                throw exceeded(
                        file,
                        "it unpacks to more than " + MemoryPool.size(limit) + ", the limit for a workbook of its size");
            }
            left -= part.getSize();
        }
    }

    static DataException damaged(DataFile file, Exception cause) {
        return new DataException(
                "Cannot read " + file.name() + ": the workbook is damaged (" + cause.getMessage() + ")", cause);
    }

    static LimitExceededException exceeded(DataFile file, String cause) {
        return new LimitExceededException("Cannot read " + file.name() + ": " + cause);
    }

    static UnsupportedFeatureException unsupported(DataFile file, String kind) {
        return new UnsupportedFeatureException("The file " + file.name() + " is " + kind
                + ", which is not supported. Save it as a plain .xlsx workbook");
    }
}
