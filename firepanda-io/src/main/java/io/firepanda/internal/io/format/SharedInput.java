package io.firepanda.internal.io.format;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.io.filesystem.FileInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * A file that the readers of one scan read through one handle, so that they all see one content even if another is
 * renamed into its place. It is open only while some reader is.
 */
public final class SharedInput {
    private final DataFile file;
    private @Nullable FileInput input;
    private int readers;

    public SharedInput(DataFile file) {
        this.file = file;
    }

    /** The open file, which the caller must {@link #release} and not close. */
    public synchronized FileInput acquire() {
        FileInput opened = input != null ? input : open();
        input = opened;
        readers++;
        return opened;
    }

    private FileInput open() {
        try {
            FileInput opened = file.path().open();
            if (!file.isCurrent()) {
                opened.close();
                throw file.changed();
            }
            return opened;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public synchronized void release() {
        if (--readers == 0) {
            FileInput last = requireNonNull(input);
            input = null;
            try {
                last.close();
            } catch (IOException e) {
                throw DataFile.failure("read", file.name(), e);
            }
        }
    }
}
