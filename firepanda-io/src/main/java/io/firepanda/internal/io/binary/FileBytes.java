package io.firepanda.internal.io.binary;

import io.firepanda.errors.DataException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Reads ranges of a file, from any number of threads. */
public final class FileBytes {
    /** The JDK stages each read in native memory of its size, which it keeps. */
    private static final int MAX_READ_BYTES = 1 << 18;

    private FileBytes() {}

    public static void readFully(FileChannel channel, long position, ByteBuffer target) throws IOException {
        int end = target.limit();
        for (long at = position; target.position() < end; ) {
            int count = channel.read(
                    target.limit(target.position() + Math.min(end - target.position(), MAX_READ_BYTES)), at);
            if (count < 0) {
                throw new DataException("the file ends early");
            }
            at += count;
        }
    }

    /** Takes memory only for a range that the file has. */
    public static ByteCursor load(FileChannel channel, long position, int length) throws IOException {
        if (position < 0 || length < 0 || length > channel.size() - position) {
            throw new DataException("the file ends early");
        }
        byte[] bytes = new byte[length + ByteCursor.PADDING];
        readFully(channel, position, ByteBuffer.wrap(bytes, 0, length));
        return new ByteCursor(bytes, 0, length);
    }
}
