package io.firepanda;

import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.frame.FileScans;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.Session;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The ways to make a frame from files. A {@code scan} finds the columns now, and lists and reads the files each time that the
 * frame runs. A {@code read} collects the rows now. A {@link Path} may be of any file system. A URL needs a {@code String},
 * and so does a glob on Windows.
 */
public abstract sealed class FrameInput permits Firepanda {
    FrameInput() {}

    abstract Session session();

    /**
     * A CSV file, or those of a folder or a glob. Its dialect and types are found now, from all of it.
     * {@link Frame#warnings} tells what was guessed.
     */
    public LazyFrame scanCsv(Path file) {
        return scanCsv(file, CsvOptions.defaults());
    }

    /** As {@link #scanCsv(Path)}, with options. */
    public LazyFrame scanCsv(Path file, CsvOptions options) {
        return scanFiles(FileReference.of("csv", List.of(file), options.values()));
    }

    /** As {@link #scanCsv(Path)}, for a path, a glob or a URL. */
    public LazyFrame scanCsv(String path) {
        return scanCsv(path, CsvOptions.defaults());
    }

    /** As {@link #scanCsv(String)}, with options. */
    public LazyFrame scanCsv(String path, CsvOptions options) {
        return scanFiles(new FileReference("csv", List.of(path), options.values()));
    }

    /** Several CSV files as one frame, in order, their columns matched by name. */
    public LazyFrame scanCsv(List<Path> files, CsvOptions options) {
        return scanFiles(FileReference.of("csv", files, options.values()));
    }

    /** As {@link #scanCsv(Path)}, read now. */
    public DataFrame readCsv(Path file) {
        return scanCsv(file).collect();
    }

    /** As {@link #scanCsv(Path, CsvOptions)}, read now. */
    public DataFrame readCsv(Path file, CsvOptions options) {
        return scanCsv(file, options).collect();
    }

    /** As {@link #scanCsv(String)}, read now. */
    public DataFrame readCsv(String path) {
        return scanCsv(path).collect();
    }

    /** As {@link #scanCsv(String, CsvOptions)}, read now. */
    public DataFrame readCsv(String path, CsvOptions options) {
        return scanCsv(path, options).collect();
    }

    /** As {@link #scanCsv(List, CsvOptions)}, read now. */
    public DataFrame readCsv(List<Path> files, CsvOptions options) {
        return scanCsv(files, options).collect();
    }

    /** CSV from a stream, which is read to its end through a temporary file, and left open. */
    public DataFrame readCsv(InputStream input) {
        return readCsv(input, CsvOptions.defaults());
    }

    /** As {@link #readCsv(InputStream)}, with options. */
    public DataFrame readCsv(InputStream input, CsvOptions options) {
        return read(input, "csv", options.values());
    }

    /**
     * A file of JSON Lines or of one JSON array, or those of a folder or a glob. Its types are found now, from
     * all of it.
     */
    public LazyFrame scanJson(Path file) {
        return scanJson(file, JsonOptions.defaults());
    }

    /** As {@link #scanJson(Path)}, with options. */
    public LazyFrame scanJson(Path file, JsonOptions options) {
        return scanFiles(FileReference.of("json", List.of(file), options.values()));
    }

    /** As {@link #scanJson(Path)}, for a path, a glob or a URL. */
    public LazyFrame scanJson(String path) {
        return scanJson(path, JsonOptions.defaults());
    }

    /** As {@link #scanJson(String)}, with options. */
    public LazyFrame scanJson(String path, JsonOptions options) {
        return scanFiles(new FileReference("json", List.of(path), options.values()));
    }

    /** Several JSON files as one frame, in order, with the keys of all of them. */
    public LazyFrame scanJson(List<Path> files) {
        return scanJson(files, JsonOptions.defaults());
    }

    /** As {@link #scanJson(List)}, with options. */
    public LazyFrame scanJson(List<Path> files, JsonOptions options) {
        return scanFiles(FileReference.of("json", files, options.values()));
    }

    /** As {@link #scanJson(Path)}, read now. */
    public DataFrame readJson(Path file) {
        return scanJson(file).collect();
    }

    /** As {@link #scanJson(Path, JsonOptions)}, read now. */
    public DataFrame readJson(Path file, JsonOptions options) {
        return scanJson(file, options).collect();
    }

    /** As {@link #scanJson(String)}, read now. */
    public DataFrame readJson(String path) {
        return scanJson(path).collect();
    }

    /** As {@link #scanJson(String, JsonOptions)}, read now. */
    public DataFrame readJson(String path, JsonOptions options) {
        return scanJson(path, options).collect();
    }

    /** As {@link #scanJson(List)}, read now. */
    public DataFrame readJson(List<Path> files) {
        return scanJson(files).collect();
    }

    /** As {@link #scanJson(List, JsonOptions)}, read now. */
    public DataFrame readJson(List<Path> files, JsonOptions options) {
        return scanJson(files, options).collect();
    }

    /** JSON from a stream, which is read to its end through a temporary file, and left open. */
    public DataFrame readJson(InputStream input) {
        return readJson(input, JsonOptions.defaults());
    }

    /** As {@link #readJson(InputStream)}, with options. */
    public DataFrame readJson(InputStream input, JsonOptions options) {
        return read(input, "json", options.values());
    }

    /**
     * A Parquet file, or those of a folder or a glob. Its footer is read now, and a run reads only the columns and
     * row groups that it needs.
     */
    public LazyFrame scanParquet(Path file) {
        return scanParquet(file, ParquetOptions.defaults());
    }

    /** As {@link #scanParquet(Path)}, with options. */
    public LazyFrame scanParquet(Path file, ParquetOptions options) {
        return scanFiles(FileReference.of("parquet", List.of(file), options.values()));
    }

    /** As {@link #scanParquet(Path)}, for a path, a glob or a URL. */
    public LazyFrame scanParquet(String path) {
        return scanParquet(path, ParquetOptions.defaults());
    }

    /** As {@link #scanParquet(String)}, with options. */
    public LazyFrame scanParquet(String path, ParquetOptions options) {
        return scanFiles(new FileReference("parquet", List.of(path), options.values()));
    }

    /** Several Parquet files as one frame, in order, their columns matched by name. */
    public LazyFrame scanParquet(List<Path> files) {
        return scanParquet(files, ParquetOptions.defaults());
    }

    /** As {@link #scanParquet(List)}, with options. */
    public LazyFrame scanParquet(List<Path> files, ParquetOptions options) {
        return scanFiles(FileReference.of("parquet", files, options.values()));
    }

    /** As {@link #scanParquet(Path)}, read now. */
    public DataFrame readParquet(Path file) {
        return scanParquet(file).collect();
    }

    /** As {@link #scanParquet(Path, ParquetOptions)}, read now. */
    public DataFrame readParquet(Path file, ParquetOptions options) {
        return scanParquet(file, options).collect();
    }

    /** As {@link #scanParquet(String)}, read now. */
    public DataFrame readParquet(String path) {
        return scanParquet(path).collect();
    }

    /** As {@link #scanParquet(String, ParquetOptions)}, read now. */
    public DataFrame readParquet(String path, ParquetOptions options) {
        return scanParquet(path, options).collect();
    }

    /** As {@link #scanParquet(List)}, read now. */
    public DataFrame readParquet(List<Path> files) {
        return scanParquet(files).collect();
    }

    /** As {@link #scanParquet(List, ParquetOptions)}, read now. */
    public DataFrame readParquet(List<Path> files, ParquetOptions options) {
        return scanParquet(files, options).collect();
    }

    /** Parquet from a stream, which is read to its end through a temporary file, and left open. */
    public DataFrame readParquet(InputStream input) {
        return readParquet(input, ParquetOptions.defaults());
    }

    /** As {@link #readParquet(InputStream)}, with options. */
    public DataFrame readParquet(InputStream input, ParquetOptions options) {
        return read(input, "parquet", options.values());
    }

    /**
     * An Arrow IPC file or stream on disk, or those of a folder or a glob. A run reads only the columns that it
     * needs.
     */
    public LazyFrame scanIpc(Path file) {
        return scanFiles(FileReference.of("ipc", List.of(file), Map.of()));
    }

    /** As {@link #scanIpc(Path)}, for a path, a glob or a URL. */
    public LazyFrame scanIpc(String path) {
        return scanFiles(new FileReference("ipc", List.of(path), Map.of()));
    }

    /** Several Arrow IPC files as one frame, in order, their columns matched by name. */
    public LazyFrame scanIpc(List<Path> files) {
        return scanFiles(FileReference.of("ipc", files, Map.of()));
    }

    /** As {@link #scanIpc(Path)}, read now. */
    public DataFrame readIpc(Path file) {
        return scanIpc(file).collect();
    }

    /** As {@link #scanIpc(String)}, read now. */
    public DataFrame readIpc(String path) {
        return scanIpc(path).collect();
    }

    /** As {@link #scanIpc(List)}, read now. */
    public DataFrame readIpc(List<Path> files) {
        return scanIpc(files).collect();
    }

    /** An Arrow IPC file or stream from a stream, which is read to its end through a temporary file, and left open. */
    public DataFrame readIpc(InputStream input) {
        return read(input, "ipc", Map.of());
    }

    /**
     * A sheet of an {@code .xlsx} workbook, the first unless the options name another. It needs the artifact
     * {@code firepanda-excel}.
     */
    public LazyFrame scanExcel(Path file) {
        return scanExcel(file, ExcelOptions.defaults());
    }

    /** As {@link #scanExcel(Path)}, with options. */
    public LazyFrame scanExcel(Path file, ExcelOptions options) {
        return scanFiles(FileReference.of("xlsx", List.of(file), options.values()));
    }

    /** As {@link #scanExcel(Path)}, for a path, a glob or a URL. */
    public LazyFrame scanExcel(String path) {
        return scanExcel(path, ExcelOptions.defaults());
    }

    /** As {@link #scanExcel(String)}, with options. */
    public LazyFrame scanExcel(String path, ExcelOptions options) {
        return scanFiles(new FileReference("xlsx", List.of(path), options.values()));
    }

    /** As {@link #scanExcel(Path)}, read now. */
    public DataFrame readExcel(Path file) {
        return scanExcel(file).collect();
    }

    /** As {@link #scanExcel(Path, ExcelOptions)}, read now. */
    public DataFrame readExcel(Path file, ExcelOptions options) {
        return scanExcel(file, options).collect();
    }

    /** As {@link #scanExcel(String)}, read now. */
    public DataFrame readExcel(String path) {
        return scanExcel(path).collect();
    }

    /** As {@link #scanExcel(String, ExcelOptions)}, read now. */
    public DataFrame readExcel(String path, ExcelOptions options) {
        return scanExcel(path, options).collect();
    }

    /** A workbook from a stream, which is read to its end through a temporary file, and left open. */
    public DataFrame readExcel(InputStream input) {
        return readExcel(input, ExcelOptions.defaults());
    }

    /** As {@link #readExcel(InputStream)}, with options. */
    public DataFrame readExcel(InputStream input, ExcelOptions options) {
        return read(input, "xlsx", options.values());
    }

    /** The Delta table in a folder, at the version that is the latest each time the frame runs. It needs the artifact {@code firepanda-delta}. */
    public LazyFrame scanDelta(Path folder) {
        return scanDelta(folder, DeltaOptions.defaults());
    }

    /** As {@link #scanDelta(Path)}, with options. */
    public LazyFrame scanDelta(Path folder, DeltaOptions options) {
        return scanFiles(FileReference.of("delta", List.of(folder), options.values()));
    }

    /** As {@link #scanDelta(Path)}, for a path or a URL. */
    public LazyFrame scanDelta(String folder) {
        return scanDelta(folder, DeltaOptions.defaults());
    }

    /** As {@link #scanDelta(String)}, with options. */
    public LazyFrame scanDelta(String folder, DeltaOptions options) {
        return scanFiles(new FileReference("delta", List.of(folder), options.values()));
    }

    private LazyFrame scanFiles(FileReference files) {
        return new LazyFrame(FileScans.listedOnEachRun(session(), files));
    }

    private DataFrame read(InputStream input, String format, Map<String, String> options) {
        return FileScans.hinting(
                format,
                () -> session()
                        .call(operation -> FileFormats.withStream(
                                input,
                                format,
                                options,
                                Operation.SQL_TYPES,
                                operation.context(),
                                source -> new LazyFrame(FileScans.of(session(), source)).collect())));
    }
}
