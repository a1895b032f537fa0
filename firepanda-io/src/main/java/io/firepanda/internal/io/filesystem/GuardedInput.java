package io.firepanda.internal.io.filesystem;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Objects;

/**
 * An open file that seems to end once it has been rewritten in place, so that no reader mixes old and new content.
 * One that has only grown, or that another has been renamed over, still has the content that it was opened with.
 */
final class GuardedInput implements FileInput {
    /** So many bytes at each end tell a file that was appended to from one that was written anew, and longer. */
    private static final int SAMPLE_BYTES = 512;

    private final FileInput input;
    private final StoragePath path;
    private final long originalSize;
    private final byte[] ends;
    private volatile FileVersion known;

    private GuardedInput(FileInput input, StoragePath path) throws IOException {
        this.input = input;
        this.path = path;
        this.known = path.version();
        this.originalSize = known.size();
        this.ends = readEnds();
    }

    /** Takes over {@code input}, which has just been opened at {@code path}. */
    static FileInput of(FileInput input, StoragePath path) throws IOException {
        try {
            return new GuardedInput(input, path);
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    private byte[] readEnds() throws IOException {
        int length = (int) Math.min(SAMPLE_BYTES, originalSize);
        byte[] sample = new byte[2 * length];
        input.read(0, ByteBuffer.wrap(sample, 0, length));
        input.read(originalSize - length, ByteBuffer.wrap(sample, length, length));
        return sample;
    }

    @Override
    public long size() throws IOException {
        return input.size();
    }

    @Override
    public boolean read(long position, ByteBuffer target) throws IOException {
        return input.read(position, target) && isIntact();
    }

    private boolean isIntact() throws IOException {
        FileVersion now;
        try {
            now = path.version();
        } catch (NoSuchFileException deleted) {
            return true;
        }
        if (now.equals(known) || !Objects.equals(now.identity(), known.identity())) {
            return true;
        }
        boolean hasGrown = now.size() > originalSize && Arrays.equals(ends, readEnds());
        if (hasGrown) {
            known = now;
        }
        return hasGrown;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
