package io.firepanda.internal.core.source;

import java.util.List;

/** A source that reads files. It holds nothing open between scans. */
public interface FileSource extends TableSource {
    /** The files, with globs expanded, and the options as given: opening it again gives an equal source. */
    FileReference reference();

    /** What the reader guessed or passed over while it found the schema. */
    List<String> warnings();
}
