package io.firepanda.internal.io.format;

import io.firepanda.internal.core.source.TableSource;
import java.util.List;

/**
 * One version of one file, whose schema is known. It is immutable and holds nothing open. Its scans may report a failure
 * to read as an {@link java.io.UncheckedIOException}.
 */
public interface OpenFile extends TableSource {
    DataFile file();

    @Override
    default Object version() {
        return file().version();
    }

    /** What was guessed or passed over in finding the schema. */
    default List<String> warnings() {
        return List.of();
    }
}
