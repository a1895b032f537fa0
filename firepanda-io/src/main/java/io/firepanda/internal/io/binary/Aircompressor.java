package io.firepanda.internal.io.binary;

import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import io.airlift.compress.zstd.ZstdOutputStream;
import io.firepanda.internal.core.memory.RawMemory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * The codecs that come from aircompressor. It uses {@code sun.misc.Unsafe}, of which JDK 24 and later warn, so ask for one
 * only when there is data for it. Each method throws if Unsafe is denied.
 */
public final class Aircompressor {
    private Aircompressor() {}

    public static Compressor zstdCompressor() {
        require("Zstandard");
        return new ZstdCompressor();
    }

    public static Decompressor zstdDecompressor() {
        require("Zstandard");
        return new ZstdDecompressor();
    }

    public static InputStream zstdStream(InputStream packed) {
        require("Zstandard");
        return new ZstdInputStream(packed);
    }

    public static OutputStream zstdStream(OutputStream packed) throws IOException {
        require("Zstandard");
        return new ZstdOutputStream(packed);
    }

    public static Compressor lz4Compressor() {
        require("LZ4");
        return new Lz4Compressor();
    }

    public static Decompressor lz4Decompressor() {
        require("LZ4");
        return new Lz4Decompressor();
    }

    private static void require(String codec) {
        RawMemory.requireUnsafe(codec + " compression", "aircompressor");
    }
}
