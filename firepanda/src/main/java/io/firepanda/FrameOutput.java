package io.firepanda;

import io.firepanda.internal.core.scan.FileReference;
import io.firepanda.internal.frame.Query;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The ways to write a frame to a file. Rows stream to a temporary file beside it, which then takes its place, so a failure
 * leaves an old file whole. Each method gives the number of rows written.
 */
public abstract sealed class FrameOutput permits Frame {
    FrameOutput() {}

    abstract Query query();

    /** Writes CSV in UTF-8, with a header; gzipped if the name ends in {@code .gz}. */
    public long writeCsv(Path file) {
        return writeCsv(file, CsvOptions.defaults());
    }

    /** As {@link #writeCsv(Path)}, with options. */
    public long writeCsv(Path file, CsvOptions options) {
        return write("csv", file, options.values());
    }

    /** Writes JSON Lines, an object for each row; gzipped if the name ends in {@code .gz}. */
    public long writeJson(Path file) {
        return write("json", file, Map.of());
    }

    /**
     * Writes Parquet, with Snappy compression, dictionaries and statistics. What Parquet cannot hold exactly is refused:
     * HUGEINT, a struct without field names, and an INTERVAL that is negative or finer than milliseconds.
     */
    public long writeParquet(Path file) {
        return write("parquet", file, Map.of());
    }

    /** Writes an Arrow IPC file, uncompressed. HUGEINT and a struct without field names are refused: Arrow has neither. */
    public long writeIpc(Path file) {
        return write("ipc", file, Map.of());
    }

    private long write(String format, Path file, Map<String, String> options) {
        FileReference target = FileReference.of(format, List.of(file), options);
        return query().run((operation, plan) -> operation.write(plan, target));
    }
}
