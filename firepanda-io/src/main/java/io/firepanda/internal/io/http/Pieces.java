package io.firepanda.internal.io.http;

import io.firepanda.internal.io.filesystem.RemoteInput;
import io.firepanda.internal.io.filesystem.RemoteInput.Fetch;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A range of a remote file in consecutive pieces, of which the next few are fetched side by side. */
final class Pieces implements AutoCloseable {
    private static final int MAX_PARALLEL = 4;

    private final RemoteInput file;
    private final long end;
    private final Deque<Fetch> pending = new ArrayDeque<>();
    private long position;
    private int pieceBytes;
    private int parallel;

    /** @param startsSmall whether the reader may well stop early, as one that samples a text does */
    Pieces(RemoteInput file, long start, long end, boolean startsSmall) {
        this.file = file;
        this.position = start;
        this.end = end;
        pieceBytes = startsSmall ? RemoteFile.END_BYTES : RemoteFile.PIECE_BYTES;
        parallel = startsSmall ? 1 : MAX_PARALLEL;
    }

    boolean hasNext() {
        return position < end || !pending.isEmpty();
    }

    /** Null if the file has been replaced. */
    byte @Nullable [] next() throws IOException {
        while (position < end && pending.size() < parallel) {
            int length = (int) Math.min(pieceBytes, end - position);
            pending.add(file.fetch(position, length));
            position += length;
        }
        pieceBytes = Math.min(4 * pieceBytes, RemoteFile.PIECE_BYTES);
        parallel = Math.min(parallel + 1, MAX_PARALLEL);
        byte[] piece = pending.element().await();
        // A piece that failed stays first, so that a reader that goes on cannot pass over it.
        if (piece != null) {
            pending.remove();
        }
        return piece;
    }

    @Override
    public void close() {
        pending.forEach(Fetch::cancel);
    }
}
