package io.firepanda.internal.io;

import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.io.csv.CsvFormat;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.OptionalFormat;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.io.format.TypeSyntax;
import io.firepanda.internal.io.ipc.IpcFormat;
import io.firepanda.internal.io.json.JsonFormat;
import io.firepanda.internal.io.parquet.ParquetFormat;
import io.firepanda.internal.io.parquet.read.FooterTables;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The way into the file formats. */
public final class FileFormats {
    /** By the name that a {@link FileReference} has for each. */
    private static final Map<String, FileFormat> FORMATS = Map.of(
            "csv", new CsvFormat(), "json", new JsonFormat(), "parquet", new ParquetFormat(), "ipc", new IpcFormat());

    private static final String STREAM_NAME = "the stream";

    private FileFormats() {}

    /** Looked for only when one is asked for. */
    private static final class OptionalFormats {
        static final Map<String, FileFormat> BY_NAME =
                ServiceLoader.load(OptionalFormat.class, OptionalFormat.class.getClassLoader()).stream()
                        .map(ServiceLoader.Provider::get)
                        .collect(Collectors.toMap(OptionalFormat::name, format -> format));

        static final Optional<TableFormat> TABLES = ServiceLoader.load(
                        TableFormat.class, TableFormat.class.getClassLoader())
                .findFirst();
    }

    /** Finds the files and their schema. */
    public static FileSource open(FileReference files, TypeSyntax types, Widening widening, QueryContext context) {
        requireAccess(context);
        if (files.format().equals(TableFormat.DELTA)) {
            try (DurableTable table = tables().open(files, widening, context)) {
                return table.source();
            }
        }
        return new FileSet(
                reader(files),
                files,
                Globs.expand(files, true, context.settings().network()),
                types,
                widening,
                context);
    }

    /** The format of durable tables, or an error that names its artifact. */
    public static TableFormat tables() {
        return OptionalFormats.TABLES.orElseThrow(() -> new UnsupportedFeatureException(
                "A Delta table is not supported without the artifact io.firepanda:firepanda-delta"));
    }

    /** Reads the footers of Parquet files, or recalls them. Their columns have their exact types. */
    public static List<OpenFile> openParquet(List<DataFile> files, QueryContext context) {
        return OpenFiles.openAll(named("parquet"), files, new Options(Map.of(Options.EXACT_TYPES, "true")), context);
    }

    /** Whether a table function is one that tells of files, for {@link #describe}. */
    public static boolean describesFiles(String function) {
        return WholeFiles.FUNCTIONS.contains(function) || FooterTables.FUNCTIONS.contains(function);
    }

    /** What such a function gives. For those of {@link WholeFiles}, a pattern that matches nothing gives no row. */
    public static TableSource describe(String function, FileReference files, QueryContext context) {
        requireAccess(context);
        boolean readsFooters = FooterTables.FUNCTIONS.contains(function);
        List<DataFile> found =
                Globs.expand(files, readsFooters, context.settings().network());
        return readsFooters ? FooterTables.of(function, found, context) : new WholeFiles(function, found);
    }

    /**
     * Gives {@code use} the rest of a stream as a source, in any format. Types come from all of a text, and an Arrow file has
     * its index at the end, so it is kept in a temporary file for the while; that is the instance's own, and needs no file
     * access.
     */
    public static <T> T withStream(
            InputStream input,
            String format,
            Map<String, String> options,
            TypeSyntax types,
            QueryContext context,
            Function<FileSource, T> use) {
        FileReference reference = new FileReference(format, List.of(STREAM_NAME), options);
        FileFormat reader = reader(reference);
        try {
            Path folder = context.settings().tempDirectory();
            Path copy = Files.createTempFile(
                    Files.isDirectory(folder) ? folder : Files.createDirectories(folder), "firepanda-", ".tmp");
            try {
                try (OutputStream out = Files.newOutputStream(copy)) {
                    input.transferTo(out);
                }
                return use.apply(new FileSet(
                        reader,
                        reference,
                        List.of(DataFile.of(STREAM_NAME, StoragePath.of(copy))),
                        types,
                        Widening.NONE,
                        context));
            } finally {
                Files.deleteIfExists(copy);
            }
        } catch (IOException e) {
            throw DataFile.failure("read", STREAM_NAME, e);
        }
    }

    /** The positions of the columns by which rows must be sorted for {@link #create}: those of {@code partition_by}. */
    public static List<Integer> partitionKeys(FileReference target, Schema schema) {
        return Partitioning.of(new Options(target.options()), schema).keys();
    }

    /** Starts to write a file or a folder of partitions. Nothing that is there changes before the sink is committed. */
    public static BatchSink create(FileReference reference, Schema schema, QueryContext context) {
        WriteTarget target = target(reference, schema, context);
        boolean isOneFile = target.partitioning().keys().isEmpty();
        if (isOneFile && target.partitioning().mode() == FolderUpdate.Mode.APPEND) {
            throw new UnsupportedFeatureException("The option append is not supported without partition_by");
        }
        try {
            return isOneFile
                    ? FileSink.create(target.name(), target.path().create(), target.encoder())
                    : target.partitionedSink(target.beginUpdate(), context);
        } catch (IOException e) {
            throw DataFile.failure("write", target.name(), e);
        }
    }

    static WriteTarget target(FileReference reference, Schema schema, QueryContext context) {
        requireAccess(context);
        return WriteTarget.of(reference, named(reference.format()), schema, context);
    }

    /** Starts to write to a stream, which is flushed by the commit and left open. It needs no file access. */
    public static BatchSink create(
            OutputStream output, String format, Map<String, String> given, Schema schema, QueryContext context) {
        FileFormat writer = named(format);
        Options options = new Options(given);
        options.requireKnown(writer.writeOptions(), "writing " + format + " to a stream");
        return FileSink.create(
                STREAM_NAME, StreamOutput.of(output), out -> writer.create(out, schema, options, context));
    }

    private static FileFormat reader(FileReference files) {
        FileFormat format = named(files.format());
        Set<String> known = new HashSet<>(format.readOptions());
        known.addAll(FileSet.OPTIONS);
        new Options(files.options()).requireKnown(known, "reading " + files.format());
        return format;
    }

    private static FileFormat named(String name) {
        FileFormat format = FORMATS.containsKey(name) ? FORMATS.get(name) : OptionalFormats.BY_NAME.get(name);
        if (format == null) {
            throw new UnsupportedFeatureException("The file format " + name + " is not supported"
                    + (name.equals("xlsx") ? " without the artifact io.firepanda:firepanda-excel" : ""));
        }
        return format;
    }

    public static void requireAccess(QueryContext context) {
        if (!context.settings().fileAccess()) {
            throw new FileAccessException("File access is turned off for this instance");
        }
    }
}
