package io.firepanda.internal.core.table;

import io.firepanda.internal.core.scan.ColumnStatistics;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.BitSet;

/** Checks exactly, with a bitmap over their range, whether a column's integers all differ. */
final class UniqueKeys {
    /** The bitmap may take as much memory as a 32-bit column. */
    private static final long MAX_BITS_PER_ROW = Integer.SIZE;

    private UniqueKeys() {}

    /** False also where it cannot tell: for other types, and for values that are too far apart. */
    static boolean check(Table table, int column) {
        DataType type = table.schema().field(column).type();
        ColumnStatistics statistics = table.statistics(column);
        if (Lane.of(type) != Lane.LONG
                || statistics.nullCount() != 0
                || statistics.min() == null
                || statistics.max() == null) {
            return false;
        }
        long min = statistics.min().asLong();
        long span = statistics.max().asLong() - min;
        if (span < table.rowCount() - 1 || span >= Math.min(table.rowCount() * MAX_BITS_PER_ROW, Integer.MAX_VALUE)) {
            return false;
        }
        BitSet seen = new BitSet((int) span + 1);
        LongVector values = Vector.of(type).asLongs();
        for (Chunk chunk : table.chunks()) {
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
}
