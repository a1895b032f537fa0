package io.firepanda;

import io.firepanda.internal.core.source.FileReference;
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
     * Writes Parquet, with Snappy compression, dictionaries and statistics. A HUGEINT becomes DECIMAL(38,0). What Parquet
     * cannot hold exactly is refused: a HUGEINT of 39 digits, a struct without field names, and an INTERVAL with a negative
     * part, a fraction of a millisecond or a time of over 1,193 hours.
     */
    public long writeParquet(Path file) {
        return write("parquet", file, Map.of());
    }

    /**
     * Writes an Arrow IPC file, uncompressed. A HUGEINT becomes DECIMAL(38,0). One of 39 digits, a struct without field names
     * and an INTERVAL whose time is over 292 years are refused.
     */
    public long writeIpc(Path file) {
        return write("ipc", file, Map.of());
    }

    private long write(String format, Path file, Map<String, String> options) {
        FileReference target = FileReference.of(format, List.of(file), options);
        return query().run((operation, plan) -> operation.write(plan, target));
    }
}
