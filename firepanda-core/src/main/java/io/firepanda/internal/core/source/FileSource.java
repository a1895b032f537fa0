package io.firepanda.internal.core.source;

import io.firepanda.internal.core.QueryContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source that reads files. It holds nothing open between scans. */
public interface FileSource extends TableSource {
    /** The files, with globs expanded, and the options as given: opening it again gives an equal source. */
    FileReference reference();

    /** What the reader guessed or passed over while it found the schema. */
    List<String> warnings();

    /**
     * A source of the same rows whose {@link #reference} means them in any JVM that sees the same storage, whatever its working
     * folder and whatever has been committed since. Null if there is none.
     */
    @Nullable
    FileSource portable(QueryContext context);

    /** Tells the content of a split's file from any other, alike in every JVM: a version, a space, and the file's name. */
    String stamp(Split split);

    /** A split that another opening of these files made, as one of this source's. It raises if no file has the stamp. */
    Split adopt(Split split, String stamp, QueryContext context);
}
