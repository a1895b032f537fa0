package io.firepanda.internal.io.filesystem;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;

/** Ranged reads of a channel. A {@link FileChannel} serves several at once, and any other one at a time. */
record ChannelInput(SeekableByteChannel channel) implements FileInput {
    /** The JDK stages each read in native memory of its size, which it keeps. */
    private static final int MAX_READ_BYTES = 1 << 18;

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public boolean read(long position, ByteBuffer target) throws IOException {
        int end = target.limit();
        for (long at = position; target.position() < end; ) {
            int count =
                    readSome(at, target.limit(target.position() + Math.min(end - target.position(), MAX_READ_BYTES)));
            if (count < 0) {
                return false;
            }
            at += count;
        }
        return true;
    }

    private int readSome(long position, ByteBuffer target) throws IOException {
        if (channel instanceof FileChannel file) {
            return file.read(target, position);
        }
        synchronized (channel) {
            return channel.position(position).read(target);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
