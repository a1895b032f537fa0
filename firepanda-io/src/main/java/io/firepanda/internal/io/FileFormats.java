package io.firepanda.internal.io;

import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.scan.BatchSink;
import io.firepanda.internal.core.scan.FileReference;
import io.firepanda.internal.core.scan.FileSource;
import io.firepanda.types.Schema;

/** The way into the file formats. */
public final class FileFormats {
    private FileFormats() {}

    /** Finds the files and their schema. */
    public static FileSource open(FileReference files, QueryContext context) {
        requireAccess(context);
        throw new UnsupportedFeatureException("Reading " + files.format() + " files is not supported");
    }

    /** Starts to write a file, which takes the place of any old one when the sink is committed. */
    public static BatchSink create(FileReference target, Schema schema, QueryContext context) {
        requireAccess(context);
        throw new UnsupportedFeatureException(
                "Writing " + schema.size() + " columns as " + target.format() + " is not supported");
    }

    private static void requireAccess(QueryContext context) {
        if (!context.settings().fileAccess()) {
            throw new FileAccessException("File access is turned off for this instance");
        }
    }
}
