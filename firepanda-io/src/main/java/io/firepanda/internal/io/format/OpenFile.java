package io.firepanda.internal.io.format;

import io.firepanda.internal.core.scan.ColumnStatistics;
import io.firepanda.internal.core.scan.ScanSource;
import java.util.List;
import java.util.OptionalLong;

/**
 * One version of one file, whose schema is known. It is immutable and holds nothing open.
 *
 * <p>Its {@link #open} and a reader's {@code nextMorsel} run under the query's lock, so reading belongs in {@code
 * nextBatch}. A scan may report a failure to read as an {@link java.io.UncheckedIOException}.
 */
public interface OpenFile extends ScanSource {
    /** What was guessed or passed over in finding the schema. */
    default List<String> warnings() {
        return List.of();
    }

    @Override
    default ColumnStatistics statistics(int column) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    default OptionalLong distinctCount(int column) {
        return OptionalLong.empty();
    }
}
