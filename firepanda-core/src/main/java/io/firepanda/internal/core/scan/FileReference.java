package io.firepanda.internal.core.scan;

import io.firepanda.errors.UnsupportedFeatureException;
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
 */
public record FileReference(String format, List<String> paths, Map<String, String> options) {
    public FileReference {
        paths = List.copyOf(paths);
        options = Collections.unmodifiableMap(new TreeMap<>(options));
    }

    /** A reference to paths, which must be those of the default file system. */
    public static FileReference of(String format, List<Path> files, Map<String, String> options) {
        for (Path file : files) {
            if (!file.getFileSystem().equals(FileSystems.getDefault())) {
                throw new UnsupportedFeatureException(
                        "A path outside the default file system is not supported: " + file.toUri());
            }
        }
        return new FileReference(format, files.stream().map(Path::toString).toList(), options);
    }
}
