package io.firepanda;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.display.TableText;
import io.firepanda.internal.frame.Query;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The ways to write a frame to a file. Rows stream to a temporary file beside it, which then takes its place, so a failure
 * leaves an old file whole. An {@link OutputStream} is flushed and left open; after a failure it has only part of the
 * content. Each method gives the number of rows written.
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

    /** As {@link #writeCsv(Path)}, to a path or a URL. */
    public long writeCsv(String path) {
        return writeCsv(path, CsvOptions.defaults());
    }

    /** As {@link #writeCsv(String)}, with options. */
    public long writeCsv(String path, CsvOptions options) {
        return write("csv", path, options.values());
    }

    /** As {@link #writeCsv(Path)}, to a stream. */
    public long writeCsv(OutputStream output) {
        return writeCsv(output, CsvOptions.defaults());
    }

    /** As {@link #writeCsv(OutputStream)}, with options. */
    public long writeCsv(OutputStream output, CsvOptions options) {
        return write("csv", output, options.values());
    }

    /** Writes JSON Lines, an object for each row; gzipped if the name ends in {@code .gz}. */
    public long writeJson(Path file) {
        return writeJson(file, JsonOptions.defaults());
    }

    /** As {@link #writeJson(Path)}, with options. */
    public long writeJson(Path file, JsonOptions options) {
        return write("json", file, options.values());
    }

    /** As {@link #writeJson(Path)}, to a path or a URL. */
    public long writeJson(String path) {
        return writeJson(path, JsonOptions.defaults());
    }

    /** As {@link #writeJson(String)}, with options. */
    public long writeJson(String path, JsonOptions options) {
        return write("json", path, options.values());
    }

    /** As {@link #writeJson(Path)}, to a stream. */
    public long writeJson(OutputStream output) {
        return writeJson(output, JsonOptions.defaults());
    }

    /** As {@link #writeJson(OutputStream)}, with options. */
    public long writeJson(OutputStream output, JsonOptions options) {
        return write("json", output, options.values());
    }

    /**
     * Writes Parquet, with Snappy compression, dictionaries and statistics. A HUGEINT becomes DECIMAL(38,0). What Parquet
     * cannot hold exactly is refused: a HUGEINT of 39 digits, a struct without field names, and an INTERVAL with a negative
     * part, a fraction of a millisecond or a time of over 1,193 hours.
     */
    public long writeParquet(Path file) {
        return writeParquet(file, ParquetOptions.defaults());
    }

    /** As {@link #writeParquet(Path)}, with options. */
    public long writeParquet(Path file, ParquetOptions options) {
        return write("parquet", file, options.values());
    }

    /** As {@link #writeParquet(Path)}, to a path or a URL. */
    public long writeParquet(String path) {
        return writeParquet(path, ParquetOptions.defaults());
    }

    /** As {@link #writeParquet(String)}, with options. */
    public long writeParquet(String path, ParquetOptions options) {
        return write("parquet", path, options.values());
    }

    /** As {@link #writeParquet(Path)}, to a stream. */
    public long writeParquet(OutputStream output) {
        return writeParquet(output, ParquetOptions.defaults());
    }

    /** As {@link #writeParquet(OutputStream)}, with options. */
    public long writeParquet(OutputStream output, ParquetOptions options) {
        return write("parquet", output, options.values());
    }

    /**
     * Writes an Arrow IPC file, uncompressed; in the stream format if the name ends in {@code .arrows}. A HUGEINT
     * becomes DECIMAL(38,0). One of 39 digits, a struct without field names, the TIME 24:00
     * and an INTERVAL whose time is over 292 years are refused.
     */
    public long writeIpc(Path file) {
        return write("ipc", file, Map.of());
    }

    /** As {@link #writeIpc(Path)}, to a path or a URL. */
    public long writeIpc(String path) {
        return write("ipc", path, Map.of());
    }

    /** As {@link #writeIpc(Path)}, to a stream, in Arrow's stream format. */
    public long writeIpc(OutputStream output) {
        return write("ipc", output, Map.of("stream", "true"));
    }

    /** Writes an {@code .xlsx} workbook of one sheet, with a header. It needs the artifact {@code firepanda-excel}. */
    public long writeExcel(Path file) {
        return writeExcel(file, ExcelOptions.defaults());
    }

    /** As {@link #writeExcel(Path)}, with options. */
    public long writeExcel(Path file, ExcelOptions options) {
        return write("xlsx", file, options.forWriting());
    }

    /** As {@link #writeExcel(Path)}, to a path or a URL. */
    public long writeExcel(String path) {
        return writeExcel(path, ExcelOptions.defaults());
    }

    /** As {@link #writeExcel(String)}, with options. */
    public long writeExcel(String path, ExcelOptions options) {
        return write("xlsx", path, options.forWriting());
    }

    /** As {@link #writeExcel(Path)}, to a stream. */
    public long writeExcel(OutputStream output) {
        return writeExcel(output, ExcelOptions.defaults());
    }

    /** As {@link #writeExcel(OutputStream)}, with options. */
    public long writeExcel(OutputStream output, ExcelOptions options) {
        return write("xlsx", output, options.forWriting());
    }

    /** Writes a new Delta table in a folder, in one commit. It needs the artifact {@code firepanda-delta}. */
    public long writeDelta(Path folder) {
        return writeDelta(folder, DeltaOptions.defaults());
    }

    /** As {@link #writeDelta(Path)}, with options, which can also add to a table or replace its rows. */
    public long writeDelta(Path folder, DeltaOptions options) {
        return write("delta", folder, options.values());
    }

    /** As {@link #writeDelta(Path)}, to a path or a URL. */
    public long writeDelta(String folder) {
        return writeDelta(folder, DeltaOptions.defaults());
    }

    /** As {@link #writeDelta(String)}, with options. */
    public long writeDelta(String folder, DeltaOptions options) {
        return write("delta", folder, options.values());
    }

    private long write(String format, Path file, Map<String, String> options) {
        return write(FileReference.of(format, List.of(file), options));
    }

    private long write(String format, String path, Map<String, String> options) {
        return write(new FileReference(format, List.of(path), options));
    }

    private long write(FileReference target) {
        return query().run((operation, plan) -> operation.write(plan, target));
    }

    private long write(String format, OutputStream output, Map<String, String> options) {
        requireNonNull(output);
        return query().run((operation, plan) -> operation.write(plan, output, format, options));
    }

    /**
     * Adds the rows to a table of any JDBC driver, in batches, and creates the table if it is missing. Columns are matched by name. The
     * table's name is one identifier, which is quoted. Under auto-commit all rows are written or none; otherwise the caller commits. The
     * connection is left open.
     */
    public long writeJdbc(Connection connection, String table) {
        return writeJdbc(connection, table, JdbcOptions.defaults());
    }

    /** As {@link #writeJdbc(Connection, String)}, with options. */
    public long writeJdbc(Connection connection, String table, JdbcOptions options) {
        LazyFrame frame = new LazyFrame(query());
        try (Stream<Row> rows = frame.rows()) {
            return options.writer(connection, table).write(frame.schema(), rows.map(Row::toList));
        }
    }

    /** As {@link #show(int)}, with 20 rows. */
    public void show() {
        show(TableText.SHOWN_ROWS);
    }

    /**
     * Prints a table to standard output: the first and last rows of a {@link DataFrame}, or the first of a {@link LazyFrame}, which
     * runs with a limit.
     */
    public void show(int maxRows) {
        if (maxRows < 0) {
            throw new BindingException("A table cannot show " + maxRows + " rows");
        }
        System.out.println(preview(maxRows));
    }

    /** What {@link #show(int)} prints. One row more tells whether the result goes on. */
    String preview(int maxRows) {
        try (DataFrame first = new LazyFrame(query()).head(maxRows + 1L).collect()) {
            return first.rowCount() <= maxRows
                    ? first.preview(maxRows)
                    : new TableText(first.held()).head(maxRows, TableText.SHOWN_CELL_WIDTH, TableText.SHOWN_WIDTH);
        }
    }
}
