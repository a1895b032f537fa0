package io.firepanda.internal.io.http;

import io.firepanda.errors.DataException;
import io.firepanda.internal.io.filesystem.FileVersion;
import io.firepanda.internal.io.filesystem.RemoteInput;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One version of a file on a server. It holds no connection, so there is nothing to close. */
public final class RemoteFile implements RemoteInput {
    /** So much at each end is fetched at once and kept, since formats look at headers and footers in several small reads. */
    static final int END_BYTES = 1 << 16;

    /** A longer range is cut into requests that run side by side, of which a failure repeats only one. */
    static final int PIECE_BYTES = 2 << 20;

    private final FileVersion version;
    private final Ranges ranges;
    private final Map<Long, SoftReference<byte[]>> ends = new ConcurrentHashMap<>();

    /** How a store gives the bytes of this version. */
    public interface Ranges {
        /** One attempt at a range that is not empty. Null if the file is gone, or has another version now. */
        byte @Nullable [] get(long position, int length) throws IOException;
    }

    private record Pending(Request<Optional<byte[]>> request) implements Fetch {
        @Override
        public byte @Nullable [] await() throws IOException {
            return request.await().orElse(null);
        }

        @Override
        public void cancel() {
            request.cancel();
        }
    }

    public RemoteFile(FileVersion version, Ranges ranges) {
        this.version = version;
        this.ranges = ranges;
    }

    public FileVersion version() {
        return version;
    }

    @Override
    public long size() {
        return version.size();
    }

    @Override
    public Fetch fetch(long position, int length) {
        return new Pending(Request.start(() -> Optional.ofNullable(get(position, length))));
    }

    private byte @Nullable [] get(long position, int length) throws IOException {
        int endLength = (int) Math.min(END_BYTES, size());
        long start = position + length <= endLength ? 0 : size() - endLength;
        if (position < start) {
            return ranges.get(position, length);
        }
        SoftReference<byte[]> kept = ends.get(start);
        byte[] end = kept == null ? null : kept.get();
        if (end == null) {
            end = ranges.get(start, endLength);
            if (end == null) {
                return null;
            }
            ends.put(start, new SoftReference<>(end));
        }
        return Arrays.copyOfRange(end, (int) (position - start), (int) (position - start) + length);
    }

    @Override
    public boolean read(long position, ByteBuffer target) throws IOException {
        if (target.remaining() > size() - position) {
            return false;
        }
        try (Pieces pieces = new Pieces(this, position, position + target.remaining(), false)) {
            while (pieces.hasNext()) {
                byte[] piece = pieces.next();
                if (piece == null) {
                    return false;
                }
                target.put(piece);
            }
        }
        return true;
    }

    /** The content from its start. The name is for the error if the file changes. */
    InputStream stream(String name) {
        Pieces pieces = new Pieces(this, 0, size(), true);
        return new InputStream() {
            private ByteBuffer current = ByteBuffer.allocate(0);

            @Override
            public int read() throws IOException {
                return hasMore() ? current.get() & 0xFF : -1;
            }

            @Override
            public int read(byte[] target, int start, int length) throws IOException {
                if (length > 0 && !hasMore()) {
                    return -1;
                }
                int count = Math.min(length, current.remaining());
                current.get(target, start, count);
                return count;
            }

            /** Gzip looks for a further member only if this is not zero. */
            @Override
            public int available() {
                return current.hasRemaining() ? current.remaining() : pieces.hasNext() ? 1 : 0;
            }

            private boolean hasMore() throws IOException {
                if (!current.hasRemaining() && pieces.hasNext()) {
                    byte[] piece = pieces.next();
                    if (piece == null) {
                        throw new DataException("Cannot read " + name + ": it changed while it was being read");
                    }
                    current = ByteBuffer.wrap(piece);
                }
                return current.hasRemaining();
            }

            @Override
            public void close() {
                pieces.close();
            }
        };
    }

    @Override
    public void close() {}
}
