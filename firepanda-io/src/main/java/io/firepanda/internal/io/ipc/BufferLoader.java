package io.firepanda.internal.io.ipc;

import io.airlift.compress.Decompressor;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.io.binary.Aircompressor;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.binary.FileBytes;
import io.firepanda.internal.io.filesystem.FileInput;
import io.firepanda.internal.io.ipc.StoredArray.Codec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads and decompresses buffers for one thread. */
final class BufferLoader implements BufferSource {
    /** In place of a buffer's size, says that compression did not pay. */
    private static final long LEFT_UNCOMPRESSED = -1;

    private static final int MAX_LZ4_EXPANSION = 255;
    private static final int MAX_ZSTD_EXPANSION = 32_768;

    private final FileInput file;
    private @Nullable Decompressor zstd;

    BufferLoader(FileInput file) {
        this.file = file;
    }

    @Override
    public Contents load(StoredArray.Range range, Codec codec, LongConsumer reserve) {
        ByteCursor whole = read(range, codec, reserve);
        return (start, count) -> {
            ByteCursor in = whole.fork();
            in.take(start);
            return in.slice(count);
        };
    }

    private ByteCursor read(StoredArray.Range range, Codec codec, LongConsumer reserve) {
        reserve.accept(range.length());
        ByteCursor stored;
        try {
            stored = FileBytes.load(file, range.position(), range.length());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (codec == Codec.NONE || range.length() == 0) {
            return stored;
        }
        long size = ByteWords.get(stored.data(), stored.take(Long.BYTES));
        long limit = (long) stored.remaining() * (codec == Codec.ZSTD ? MAX_ZSTD_EXPANSION : MAX_LZ4_EXPANSION);
        if (size == LEFT_UNCOMPRESSED) {
            return stored;
        } else if (size < 0 || size > Math.min(limit, Integer.MAX_VALUE - 4 * ByteCursor.PADDING)) {
            throw new DataException("a buffer states an impossible size, or one of over 2 GiB");
        }
        reserve.accept(size);
        byte[] out = new byte[(int) size + ByteCursor.PADDING];
        if (size > 0
                && (codec == Codec.ZSTD ? unzstd(stored, out, (int) size) : Lz4Frame.decode(stored, out, (int) size))
                        != size) {
            throw new DataException("a buffer is not of the size that it states");
        }
        return new ByteCursor(out, 0, (int) size);
    }

    private int unzstd(ByteCursor in, byte[] out, int size) {
        if (zstd == null) {
            zstd = Aircompressor.zstdDecompressor();
        }
        try {
            return zstd.decompress(in.data(), in.position(), in.remaining(), out, 0, size);
        } catch (RuntimeException e) {
            throw new DataException("a buffer is not valid Zstandard data", e);
        }
    }
}
