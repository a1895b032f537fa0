package io.firepanda.internal.storage;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Checks exactly, with a bitmap over their range or else by sorting them, whether a column's integers all differ. Strings differ if their hashes do. */
final class UniqueKeys {
    /** The bitmap may take as much memory as a 32-bit column. */
    private static final long MAX_BITS_PER_ROW = Integer.SIZE;

    /** Sorting takes a tenth of a second and 8 MB for this many. */
    private static final int MAX_SORTED_ROWS = 1 << 20;

    /** Four standard errors of the sketch. */
    private static final double LEAST_SHARE_OF_DISTINCT = 0.9;

    private UniqueKeys() {}

    /** False also where it cannot tell: for other types, and for many values that are far apart. */
    static boolean check(Table table, int column) {
        DataType type = table.schema().field(column).type();
        if (Lane.of(type) == Lane.BYTES) {
            return table.chunks().stream()
                            .allMatch(chunk -> chunk.columns().get(column).nullCount() == 0)
                    && differWhenSorted(table, column);
        }
        ColumnStatistics statistics = table.statistics(column);
        if (Lane.of(type) != Lane.LONG
                || statistics.nullCount() != 0
                || statistics.min() == null
                || statistics.max() == null) {
            return false;
        }
        long min = statistics.min().asLong();
        long span = statistics.max().asLong() - min;
        if (span < 0 || span >= Math.min(table.rowCount() * MAX_BITS_PER_ROW, Integer.MAX_VALUE)) {
            return differWhenSorted(table, column);
        } else if (span < table.rowCount() - 1) {
            return false;
        }
        BitSet seen = new BitSet((int) span + 1);
        LongVector values = Vector.of(type).asLongs();
        Checkpoint checkpoint = new Checkpoint();
        for (Chunk chunk : table.chunks()) {
            checkpoint.spend(chunk.size());
            chunk.columns().get(column).read(0, chunk.size(), values);
            for (int row = 0; row < chunk.size(); row++) {
                int bit = (int) (values.values()[row] - min);
                if (seen.get(bit)) {
                    return false;
                }
                seen.set(bit);
            }
        }
        return true;
    }

    private static boolean differWhenSorted(Table table, int column) {
        if (table.rowCount() > MAX_SORTED_ROWS
                || table.distinctCount(column).orElseThrow() < LEAST_SHARE_OF_DISTINCT * table.rowCount()) {
            return false;
        }
        // No two integers have the same hash.
        long[] hashes = new long[(int) table.rowCount()];
        Vector values = Vector.of(table.schema().field(column).type());
        int[] filled = {0};
        table.forEachChunk(column, chunk -> {
            chunk.read(0, chunk.size(), values);
            for (int row = 0; row < chunk.size(); row++) {
                hashes[filled[0]++] = values.hash(row);
            }
        });
        Arrays.sort(hashes);
        return IntStream.range(1, hashes.length).noneMatch(row -> hashes[row] == hashes[row - 1]);
    }
}
