package io.firepanda.internal.io;

import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A path to write to, with its options checked. */
record WriteTarget(
        String name,
        StoragePath path,
        Partitioning partitioning,
        String extension,
        Schema schema,
        FileSink.Encoder encoder) {
    static WriteTarget of(FileReference target, FileFormat format, Schema schema, QueryContext context) {
        String name = target.paths().get(0);
        Map<String, String> given = new HashMap<>(target.options());
        if (name.matches("(?is).*\\.(gz|zst)")) {
            given.putIfAbsent("compression", Identifiers.fold(name).endsWith(".gz") ? "gzip" : "zstd");
        } else if (target.format().equals("ipc") && Identifiers.fold(name).endsWith(".arrows")) {
            given.putIfAbsent("stream", "true");
        }
        Set<String> known = new HashSet<>(format.writeOptions());
        known.addAll(Partitioning.OPTIONS);
        new Options(given).requireKnown(known, "writing " + target.format());
        Partitioning partitioning = Partitioning.of(new Options(given), schema);
        given.keySet().removeAll(Partitioning.OPTIONS);
        Options options = new Options(given);
        Schema stored = partitioning.storedSchema(schema);
        if (name.isEmpty()) {
            throw new FileAccessException("The path to write to is empty");
        }
        return new WriteTarget(
                name,
                StoragePath.parse(name, target.fileSystem(), context.settings().network()),
                partitioning,
                extension(target.format(), options),
                schema,
                out -> format.create(out, stored, options, context));
    }

    private static String extension(String format, Options options) {
        if (format.equals("ipc")) {
            return options.flag("stream", false) ? ".arrows" : ".arrow";
        }
        String codec =
                format.equals("parquet") ? "" : Identifiers.fold(Objects.toString(options.text("compression"), ""));
        return "." + format + (codec.equals("gzip") ? ".gz" : codec.equals("zstd") ? ".zst" : "");
    }

    /** Starts to change the folder at the path. */
    FolderUpdate beginUpdate() throws IOException {
        // What the format refuses is refused before any row, and also when there is none.
        encoder.create(OutputStream.nullOutputStream()).close();
        return new FolderUpdate(path, partitioning.mode(), extension);
    }

    /** Writes rows that are sorted by their partitions, to a file for each. */
    BatchSink partitionedSink(HiveFolder.Staging staging, QueryContext context) {
        List<String> keys =
                Lists.map(partitioning.keys(), key -> schema.field(key).name());
        return new PartitionedSink(
                name,
                new HiveFolder(name, staging, keys, encoder),
                schema,
                partitioning.keys(),
                partitioning.stored(),
                context);
    }
}
