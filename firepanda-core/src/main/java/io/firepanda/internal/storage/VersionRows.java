package io.firepanda.internal.storage;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.KeyedSource;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.vector.Vector;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A version as a source. Planning and looking up keys leave its marks and patches as they are, so a statement on one row costs
 * the same however large the table is.
 */
abstract sealed class VersionRows implements KeyedSource permits KeyedRows, NumberedRows {
    final TableVersion version;

    /** Fixed, since a scan by another statement may apply the patches while this one is planned. */
    private final boolean isPlain;

    VersionRows(TableVersion version) {
        this.version = version;
        this.isPlain = version.segments().stream().allMatch(Segment::isPlain);
    }

    final Table table() {
        return version.table();
    }

    @Override
    public Object version() {
        return version;
    }

    @Override
    public TableSource retain() {
        version.retain();
        return this;
    }

    @Override
    public void release() {
        version.release();
    }

    @Override
    public long rowCount() {
        return version.rowCount();
    }

    @Override
    public boolean isRowCountExact() {
        return true;
    }

    @Override
    public boolean hasExactStatistics() {
        return isPlain;
    }

    /** Deleted and overwritten values count too, so the number of NULLs is known only if there never were any. */
    @Override
    public ColumnStatistics statistics(int column) {
        version.retain();
        try {
            if (isPlain) {
                return table().statistics(column);
            }
            ColumnStatistics all = Table.merge(version.segments().stream()
                    .flatMap(segment -> segment.statistics(column).stream())
                    .toList());
            return all.nullCount() == 0 ? all : new ColumnStatistics(all.min(), all.max(), -1);
        } finally {
            version.release();
        }
    }

    @Override
    public ColumnStatistics statistics(Split split, int column) {
        return table().statistics(split, column);
    }

    @Override
    public OptionalLong distinctCount(int column) {
        return isKey(column) ? OptionalLong.of(rowCount()) : table().distinctCount(column);
    }

    @Override
    public boolean isUnique(int column) {
        return isKey(column) || table().isUnique(column);
    }

    boolean isKey(int column) {
        return keys().contains(List.of(column)) && statistics(column).nullCount() == 0;
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return table().splits(predicates, context);
    }

    @Override
    public List<List<Integer>> keys() {
        return Lists.map(version.indexes(), KeyIndex::columns);
    }

    @Override
    public Vector[] lookUp(List<Integer> key, Vector[] values, List<Integer> columns) {
        version.retain();
        try {
            return read(
                    columns,
                    LongStream.of(version.find(key, values))
                            .filter(id -> id >= 0)
                            .sorted()
                            .distinct()
                            .toArray());
        } finally {
            version.release();
        }
    }

    Vector[] read(List<Integer> columns, long[] ids) {
        return version.read(columns, ids);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof VersionRows rows && rows.getClass() == getClass() && rows.version.equals(version);
    }

    @Override
    public final int hashCode() {
        return version.hashCode();
    }
}
