package io.firepanda.internal.io.parquet.encoding;

import io.airlift.compress.Decompressor;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.io.binary.Aircompressor;
import io.firepanda.internal.io.binary.ByteCursor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** Decompresses the pages of one thread. */
public final class PageDecompressor {
    private static final int GZIP_BUFFER_BYTES = 1 << 14;

    private @Nullable Decompressor zstd;
    private @Nullable Decompressor lz4;

    /** The most bytes that a codec makes of one. A page that claims more is refused before memory is taken for it. */
    public static int maxExpansion(CompressionCodec codec) {
        return switch (codec) {
            case UNCOMPRESSED -> 1;
            case SNAPPY -> 22;
            case LZ4, LZ4_RAW -> 255;
            case GZIP -> 1032;
            case ZSTD -> 32_768;
            case LZO, BROTLI ->
                throw new UnsupportedFeatureException("Parquet files with " + codec + " compression are not supported");
        };
    }

    /** Decompresses all that is left at the cursor, which must give exactly {@code size} bytes. {@code out} is padded. */
    public void decompress(CompressionCodec codec, ByteCursor in, byte[] out, int size) {
        try {
            int actual = switch (codec) {
                case SNAPPY -> Snappy.decode(in, out);
                case ZSTD -> run(zstd(), in, out, 0, size);
                case LZ4_RAW -> run(lz4(), in, out, 0, size);
                case LZ4 -> hasHadoopFrames(in.fork(), size) ? unframe(in, out) : run(lz4(), in, out, 0, size);
                case GZIP -> gunzip(in, out, size);
                case UNCOMPRESSED, LZO, BROTLI -> throw new IllegalArgumentException(codec.name());
            };
            if (actual != size) {
                throw new IOException("expected " + size + " bytes, not " + actual);
            }
        } catch (UnsupportedFeatureException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new DataException("a page is not valid " + codec + " data", e);
        }
    }

    private Decompressor zstd() {
        if (zstd == null) {
            zstd = Aircompressor.zstdDecompressor();
        }
        return zstd;
    }

    private Decompressor lz4() {
        if (lz4 == null) {
            lz4 = Aircompressor.lz4Decompressor();
        }
        return lz4;
    }

    private static int run(Decompressor codec, ByteCursor in, byte[] out, int offset, int size) {
        return codec.decompress(in.data(), in.position(), in.remaining(), out, offset, size);
    }

    private static int gunzip(ByteCursor in, byte[] out, int size) throws IOException {
        try (InputStream stream = new GZIPInputStream(
                new ByteArrayInputStream(in.data(), in.position(), in.remaining()), GZIP_BUFFER_BYTES)) {
            return stream.readNBytes(out, 0, size) + (stream.read() < 0 ? 0 : 1);
        }
    }

    /** The old LZ4 codec is a bare block from some writers. From others it is frames, each led by its two sizes. */
    private static boolean hasHadoopFrames(ByteCursor in, int size) {
        long total = 0;
        while (in.remaining() >= 2 * Integer.BYTES) {
            total += Integer.toUnsignedLong(Integer.reverseBytes(in.readInt()));
            long length = Integer.toUnsignedLong(Integer.reverseBytes(in.readInt()));
            if (length > in.remaining()) {
                return false;
            }
            in.take(length);
        }
        return in.remaining() == 0 && total == size;
    }

    private int unframe(ByteCursor in, byte[] out) {
        int total = 0;
        while (in.remaining() > 0) {
            int size = Integer.reverseBytes(in.readInt());
            total += run(lz4(), in.slice(Integer.reverseBytes(in.readInt())), out, total, size);
        }
        return total;
    }
}
