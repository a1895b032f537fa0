package io.firepanda.internal.io;

import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.scan.BatchSink;
import io.firepanda.internal.core.scan.FileReference;
import io.firepanda.internal.core.scan.FileSource;
import io.firepanda.internal.io.csv.CsvFormat;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The way into the file formats. */
public final class FileFormats {
    /** By the name that a {@link FileReference} has for each. */
    private static final Map<String, FileFormat> FORMATS = Map.of("csv", new CsvFormat());

    private FileFormats() {}

    /** Finds the files and their schema. */
    public static FileSource open(FileReference files, QueryContext context) {
        requireAccess(context);
        return new FileSet(reader(files), files, Globs.expand(files.paths()), context);
    }

    /** Starts to write a file, which takes the place of any old one when the sink is committed. */
    public static BatchSink create(FileReference target, Schema schema, QueryContext context) {
        requireAccess(context);
        FileFormat format = named(target.format());
        String name = target.paths().get(0);
        Map<String, String> given = new HashMap<>(target.options());
        if (name.matches("(?is).*\\.(gz|zst)")) {
            given.putIfAbsent("compression", Identifiers.fold(name).endsWith(".gz") ? "gzip" : "zstd");
        }
        Options options = new Options(given);
        options.requireKnown(format.writeOptions(), "writing " + target.format());
        return ReplacingSink.create(name, out -> format.create(out, schema, options, context));
    }

    private static FileFormat reader(FileReference files) {
        FileFormat format = named(files.format());
        Set<String> known = new HashSet<>(format.readOptions());
        known.addAll(FileSet.OPTIONS);
        new Options(files.options()).requireKnown(known, "reading " + files.format());
        return format;
    }

    private static FileFormat named(String name) {
        FileFormat format = FORMATS.get(name);
        if (format == null) {
            throw new UnsupportedFeatureException("The file format " + name + " is not supported");
        }
        return format;
    }

    private static void requireAccess(QueryContext context) {
        if (!context.settings().fileAccess()) {
            throw new FileAccessException("File access is turned off for this instance");
        }
    }
}
