package io.firepanda.internal.io.format;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.io.filesystem.FileVersion;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/**
 * One version of a file.
 *
 * @param name what messages call it
 */
public record DataFile(String name, StoragePath path, FileVersion version) {
    /** The file as it is now. */
    public static DataFile of(String name, StoragePath path) {
        try {
            return new DataFile(name, path, path.version());
        } catch (IOException e) {
            throw failure("read", name, e);
        }
    }

    public long size() {
        return version.size();
    }

    /** The error for a file that could not be read or written, as the verb says. */
    public static FileAccessException failure(String verb, String name, IOException cause) {
        String reason = cause.getMessage();
        if (cause instanceof NoSuchFileException) {
            reason = "there is no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission is denied";
        } else if (cause instanceof FileSystemException fault && fault.getReason() != null) {
            reason = fault.getReason();
        }
        return new FileAccessException(
                "Cannot " + verb + " " + FileReference.withoutSecrets(name) + ": " + (reason == null ? cause : reason),
                cause);
    }

    /** Whether the path still leads to this version. */
    public boolean isCurrent() {
        try {
            return version.equals(path.version());
        } catch (IOException e) {
            if (path.isFile()) {
                throw failure("read", name, e);
            }
            return false;
        }
    }

    /** Whether the very file has other content now. One that has been renamed into its place does not count. */
    public boolean isRewritten() {
        FileVersion now = path.isFile() ? of(name, path).version : version;
        return !now.equals(version) && Objects.equals(now.identity(), version.identity());
    }

    /** The error for content that is not what its format says. */
    public DataException corrupt(String cause) {
        return new DataException("Cannot read " + FileReference.withoutSecrets(name) + ": " + cause);
    }

    /** The error for content that is not what it was when the file was first opened. */
    public DataException changed() {
        return corrupt("it changed while it was being read");
    }
}
