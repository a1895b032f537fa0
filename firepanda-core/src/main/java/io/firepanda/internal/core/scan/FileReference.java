package io.firepanda.internal.core.scan;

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
}
