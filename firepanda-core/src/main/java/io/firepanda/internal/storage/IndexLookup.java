package io.firepanda.internal.storage;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.KeyList;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Selections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a scan wants of one integer column, if that may be few enough rows to find in a {@link ChunkIndex}.
 *
 * @param keys the only values from {@code min} to {@code max} that are wanted, in ascending order; null for all of them
 * @param shareOfKeys the estimated share of the table's rows that have one of the keys
 */
record IndexLookup(int column, long min, long max, long @Nullable [] keys, double shareOfKeys) {
    /** A smaller chunk is scanned in a few microseconds. */
    static final int MIN_ROWS = 1 << 15;

    /** An index may examine this share of the rows for some keys: at 0.8 ns each, where a scan takes 1.3 ns for every row. */
    private static final double MAX_SHARE_FOR_KEYS = 0.3;

    /** A scan for a range takes as little as 0.4 ns a row, and the rows that an index finds are tested again. */
    private static final double MAX_SHARE_FOR_RANGE = 0.08;

    /** Finding a key's bucket costs as much as scanning about this many rows. */
    private static final int ROWS_PER_KEY = 32;

    /** One lookup for each column that the predicates restrict and that can have an index. */
    static List<IndexLookup> of(Table table, List<ScanPredicate> predicates) {
        if (table.rowCount() < MIN_ROWS) {
            return List.of();
        }
        Map<Integer, IndexLookup> byColumn = new LinkedHashMap<>();
        for (ScanPredicate predicate : predicates) {
            if (Lane.of(table.schema().field(predicate.column()).type()) == Lane.LONG) {
                byColumn.merge(predicate.column(), of(table, predicate), IndexLookup::intersect);
            }
        }
        return List.copyOf(byColumn.values());
    }

    private static IndexLookup of(Table table, ScanPredicate predicate) {
        long min = predicate.min() == null ? Long.MIN_VALUE : predicate.min().asLong();
        long max = predicate.max() == null ? Long.MAX_VALUE : predicate.max().asLong();
        KeyList listed = predicate.keys();
        long[] points = min == max
                ? new long[] {min}
                : predicate.points().stream().mapToLong(Value::asLong).toArray();
        int count = listed != null ? listed.size() : points.length;
        double share = count == 0
                ? 1
                : count
                        / (double) Math.max(
                                1, table.distinctCount(predicate.column()).orElseThrow());
        if (share > MAX_SHARE_FOR_KEYS) {
            return new IndexLookup(predicate.column(), min, max, null, 1);
        }
        return new IndexLookup(predicate.column(), min, max, listed != null ? listed.ascending() : points, share);
    }

    private IndexLookup intersect(IndexLookup other) {
        IndexLookup fewer = shareOfKeys <= other.shareOfKeys ? this : other;
        return new IndexLookup(
                column, Math.max(min, other.min), Math.min(max, other.max), fewer.keys, fewer.shareOfKeys);
    }

    /** The estimated share of a chunk's rows that this wants, or 1 if scanning them is likely to be quicker. */
    double share(IntegerChunk chunk) {
        long least = Math.max(min, chunk.min());
        long greatest = Math.min(max, chunk.max());
        if (least > greatest) {
            return 0;
        } else if (keys != null) {
            int count = countUpTo(keys, greatest) - countBelow(keys, least);
            return count == 0 ? 0 : count <= chunk.size() / ROWS_PER_KEY ? shareOfKeys : 1;
        }
        double share = ((double) greatest - least + 1) / ((double) chunk.max() - chunk.min() + 1);
        return share <= MAX_SHARE_FOR_RANGE ? Math.max(share, Double.MIN_VALUE) : 1;
    }

    /** Sets the bit of each candidate, unless there are too many. The {@link #share} is not 0. */
    boolean mark(IntegerChunk chunk, ChunkIndex index, long[] rows) {
        long least = Math.max(min, chunk.min());
        long greatest = Math.min(max, chunk.max());
        return keys == null
                ? index.markRange(least, greatest, (int) (2 * MAX_SHARE_FOR_RANGE * chunk.size()), rows)
                : index.markKeys(
                        keys,
                        countBelow(keys, least),
                        countUpTo(keys, greatest),
                        (int) (MAX_SHARE_FOR_KEYS * chunk.size()),
                        rows);
    }

    private static int countBelow(long[] keys, long value) {
        return Selections.firstWhere(0, keys.length, key -> keys[key] >= value);
    }

    private static int countUpTo(long[] keys, long value) {
        return Selections.firstWhere(0, keys.length, key -> keys[key] > value);
    }
}
