package io.firepanda.internal.io;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.core.source.FileReference;

/** A format of whole tables, each a folder with a log. Another artifact brings it, and a {@link ServiceLoader} finds it. */
public interface TableFormat {
    /** What a {@link FileReference} calls the one format that there is. */
    String DELTA = "delta";

    /** The table in a folder, at the version that the options name. It need not exist. */
    DurableTable open(FileReference table, Widening casts, QueryContext context);

    /** The tables in a folder, as the database of this name. */
    DurableDatabase attach(FileReference folder, String name, Widening casts, QueryContext context);
}
