package io.firepanda.internal.io.parquet.write;

import io.airlift.compress.Compressor;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.io.binary.Aircompressor;
import io.firepanda.internal.io.parquet.encoding.PageLimit;
import io.firepanda.internal.io.parquet.encoding.SnappyEncoder;
import io.firepanda.internal.io.parquet.encoding.Thrift;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** Compresses pages, and writes them with their sizes and a checksum. */
final class PageWriter {
    private static final int GZIP_BUFFER_BYTES = 1 << 14;

    private final ByteBuilder out;
    private final CompressionCodec codec;
    private final @Nullable Compressor compressor;
    private final @Nullable SnappyEncoder snappy;
    private final ByteBuilder compressed = new ByteBuilder();

    PageWriter(ByteBuilder out, CompressionCodec codec) {
        this.out = out;
        this.codec = codec;
        this.snappy = codec == CompressionCodec.SNAPPY ? new SnappyEncoder() : null;
        this.compressor = switch (codec) {
            case ZSTD -> Aircompressor.zstdCompressor();
            case LZ4_RAW -> Aircompressor.lz4Compressor();
            default -> null;
        };
    }

    CompressionCodec codec() {
        return codec;
    }

    /** Where in the row group the next page starts. */
    long position() {
        return out.length();
    }

    /** Gives the size that the page and its header would have without compression. */
    long write(PageHeader header, ByteBuilder body) {
        try {
            return encode(header, body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long encode(PageHeader header, ByteBuilder body) throws IOException {
        header.setUncompressed_page_size(PageLimit.check(body.length()));
        ByteBuilder stored = codec == CompressionCodec.UNCOMPRESSED ? body : compress(body);
        CRC32 checksum = new CRC32();
        checksum.update(stored.bytes(), 0, stored.length());
        header.setCompressed_page_size(PageLimit.check(stored.length())).setCrc((int) checksum.getValue());
        byte[] encoded = Thrift.write(header);
        out.append(encoded, 0, encoded.length).append(stored.bytes(), 0, stored.length());
        return (long) encoded.length + body.length();
    }

    private ByteBuilder compress(ByteBuilder body) throws IOException {
        compressed.clear();
        if (snappy != null) {
            snappy.encode(body.bytes(), body.length(), compressed);
            return compressed;
        } else if (compressor != null) {
            int room = compressor.maxCompressedLength(body.length());
            compressed.extend(room);
            compressed.truncate(compressor.compress(body.bytes(), 0, body.length(), compressed.bytes(), 0, room));
            return compressed;
        }
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(zipped, GZIP_BUFFER_BYTES)) {
            gzip.write(body.bytes(), 0, body.length());
        }
        return compressed.append(zipped.toByteArray(), 0, zipped.size());
    }
}
