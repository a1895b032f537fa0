package io.firepanda.internal.io.binary;

import io.firepanda.errors.DataException;
import io.firepanda.internal.io.filesystem.FileInput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads ranges of a file, from any number of threads. */
public final class FileBytes {

    private FileBytes() {}

    public static void readFully(FileInput input, long position, ByteBuffer target) throws IOException {
        if (!input.read(position, target)) {
            throw new DataException("the file ends early, or changed while it was being read");
        }
    }

    /** Takes memory only for a range that the file has. */
    public static ByteCursor load(FileInput file, long position, int length) throws IOException {
        if (position < 0 || length < 0 || length > file.size() - position) {
            throw new DataException("the file ends early");
        }
        byte[] bytes = new byte[length + ByteCursor.PADDING];
        readFully(file, position, ByteBuffer.wrap(bytes, 0, length));
        return new ByteCursor(bytes, 0, length);
    }
}
