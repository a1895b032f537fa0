package io.firepanda.internal.io.filesystem;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An open file whose every read waits for a server, so that it pays to ask for large ranges, and early. */
public interface RemoteInput extends FileInput {
    @Override
    long size();

    /** Starts to read a range that lies within the file, and does not wait for it. */
    Fetch fetch(long position, int length);

    /** A range that is on its way. */
    interface Fetch {
        /** Its bytes, which must not be changed; null if the file has been replaced since it was opened. */
        byte @Nullable [] await() throws IOException;

        void cancel();
    }
}
