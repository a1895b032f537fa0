package io.firepanda.internal.plan.build;

import io.firepanda.internal.core.name.Identifiers;
import org.jspecify.annotations.Nullable;

/** Which format a file's name or a table function stands for. */
public final class FileFormats {
    private FileFormats() {}

    /** The format that a path's extension names, before any of compression; or null. */
    public static @Nullable String ofPath(String path) {
        String name = Identifiers.fold(path).replaceFirst("\\.(gz|zst|bz2|zip)$", "");
        return name.indexOf('.') < 0 ? null : named(name.substring(name.lastIndexOf('.') + 1));
    }

    /** The format that an extension or a FORMAT option names; or null. */
    public static @Nullable String named(String name) {
        return switch (name) {
            case "csv", "tsv" -> "csv";
            case "parquet", "xlsx" -> name;
            case "json", "jsonl", "ndjson" -> "json";
            case "arrow", "arrows", "ipc", "feather" -> "ipc";
            default -> null;
        };
    }

    static @Nullable String ofFunction(String function) {
        if (function.equals("parquet_scan") || function.equals("delta_scan")) {
            return function.replace("_scan", "");
        }
        return function.startsWith("read_") ? named(function.replaceAll("^read_|_auto$", "")) : null;
    }

    /** A file's name without its folder and extensions, which is its name as a table. */
    static String stem(String path) {
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        return name.indexOf('.') < 0 ? name : name.substring(0, name.indexOf('.'));
    }
}
