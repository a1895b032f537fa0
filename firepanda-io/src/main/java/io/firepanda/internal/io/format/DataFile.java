package io.firepanda.internal.io.format;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One version of a file.
 *
 * @param name what messages call it
 * @param identity the file system's key for it, which a rename into its place changes; null if there is none
 */
public record DataFile(
        String name,
        Path path,
        long size,
        Instant modified,
        @Nullable Object identity) {
    /** The file as it is now. */
    public static DataFile of(String name, Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new FileAccessException("Cannot read " + name + ": it is not a regular file");
            }
            return new DataFile(
                    name,
                    path.toAbsolutePath(),
                    attributes.size(),
                    attributes.lastModifiedTime().toInstant(),
                    attributes.fileKey());
        } catch (IOException e) {
            throw failure("read", name, e);
        }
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
        return new FileAccessException("Cannot " + verb + " " + name + ": " + (reason == null ? cause : reason), cause);
    }

    /** Whether the path still leads to this version. */
    public boolean isCurrent() {
        return Files.isRegularFile(path) && equals(of(name, path));
    }

    /** The error for content that is not what its format says. */
    public DataException corrupt(String cause) {
        return new DataException("Cannot read " + name + ": " + cause);
    }
}
