package io.firepanda.internal.io.filesystem;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** An open file, whose ranges any number of threads may read at once. */
public interface FileInput extends Closeable {
    long size() throws IOException;

    /**
     * Fills the rest of a buffer from a position on. False if the file ends first, or has been rewritten since it was
     * opened.
     */
    boolean read(long position, ByteBuffer target) throws IOException;
}
