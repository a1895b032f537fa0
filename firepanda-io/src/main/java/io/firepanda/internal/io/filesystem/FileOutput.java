package io.firepanda.internal.io.filesystem;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** A file that is being written. It appears whole or not at all: closing it without a commit leaves what was there. */
public interface FileOutput extends Closeable {
    /** Where the content goes. It is buffered, and this object closes it. */
    OutputStream stream();

    /** Puts the file in its place, over any that is there. */
    void commit() throws IOException;

    /**
     * Puts the file in its place unless one is there, and says whether it did. Of several writers that race for a place,
     * exactly one succeeds. After an exception it is not known whether the file is in place.
     */
    default boolean commitIfAbsent() throws IOException {
        throw new IOException("its storage cannot keep two writers apart");
    }
}
