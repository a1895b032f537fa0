package io.firepanda.internal.core.source;

import io.firepanda.errors.UnsupportedFeatureException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Files and how to read or write them: all that a plan's JSON stores of a file source.
 *
 * @param format "csv", "parquet", "json" or "ipc"
 * @param paths files, folders or globs
 * @param options by lower-case name, with values as {@code CAST(value AS VARCHAR)} prints them
 * @param fileSystem where the paths lead
 */
public record FileReference(String format, List<String> paths, Map<String, String> options, FileSystem fileSystem) {
    public FileReference {
        paths = List.copyOf(paths);
        options = Collections.unmodifiableMap(new TreeMap<>(options));
    }

    /** A reference to paths of the default file system. */
    public FileReference(String format, List<String> paths, Map<String, String> options) {
        this(format, paths, options, FileSystems.getDefault());
    }

    /** A reference to paths, which must all be of one file system. */
    public static FileReference of(String format, List<Path> files, Map<String, String> options) {
        FileSystem fileSystem =
                files.isEmpty() ? FileSystems.getDefault() : files.get(0).getFileSystem();
        for (Path file : files) {
            if (!file.getFileSystem().equals(fileSystem)) {
                throw new UnsupportedFeatureException("One scan of several file systems is not supported: "
                        + files.get(0).toUri() + " and " + file.toUri());
            }
        }
        return new FileReference(format, files.stream().map(Path::toString).toList(), options, fileSystem);
    }

    /** Whether the paths mean the same to anyone, with no {@link FileSystem} object beside them. */
    public boolean isOnDefaultFileSystem() {
        return fileSystem.equals(FileSystems.getDefault());
    }

    /** A path as a message or a plan may show it: an HTTP URL loses its user info and its query, where signatures go. */
    public static String withoutSecrets(String name) {
        return name.replaceFirst("(?is)^(https?://)(?:[^/?#]*@)?([^?#]*).*", "$1$2");
    }

    /** The same files, by paths that do not depend on the working folder. */
    public FileReference absolute() {
        return withPaths(paths.stream()
                .map(path -> path.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]+:/.*")
                                || fileSystem.getPath(path).isAbsolute()
                        ? path
                        : fileSystem.getPath(path).toAbsolutePath().toString())
                .toList());
    }

    public FileReference withPaths(List<String> others) {
        return new FileReference(format, others, options, fileSystem);
    }
}
