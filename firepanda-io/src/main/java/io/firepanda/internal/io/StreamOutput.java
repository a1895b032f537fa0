package io.firepanda.internal.io;

import io.firepanda.internal.io.filesystem.FileOutput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A caller's stream in place of a file. It is left open, and what has reached it cannot be taken back. */
record StreamOutput(OutputStream stream) implements FileOutput {
    private static final int BUFFER_BYTES = 1 << 16;

    static FileOutput of(OutputStream out) {
        return new StreamOutput(new BufferedOutputStream(out, BUFFER_BYTES));
    }

    @Override
    public void commit() throws IOException {
        stream.flush();
    }

    @Override
    public void close() {}
}
