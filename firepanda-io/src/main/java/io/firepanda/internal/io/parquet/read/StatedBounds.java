package io.firepanda.internal.io.parquet.read;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.parquet.schema.Column;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * What the statistics of a leaf's present chunk say of its integers. Confirming bounds is several times faster than
 * finding them, and they are believed only of values that bear them out.
 */
final class StatedBounds {
    private final FileMetaData metadata;
    private final Column.Leaf leaf;
    private boolean isKnown;
    private long min;
    private long max;

    StatedBounds(FileMetaData metadata, Column.Leaf leaf) {
        this.metadata = metadata;
        this.leaf = leaf;
    }

    void start(RowGroup group) {
        isKnown = false;
        if (Lane.of(leaf.type()) == Lane.LONG) {
            ColumnStatistics stated = ChunkStatistics.of(metadata, group, leaf);
            if (stated.min() != null && stated.max() != null) {
                min = stated.min().asLong();
                max = stated.max().asLong();
                isKnown = max - min >= 0;
            }
        }
    }

    /** Does the work of {@link StoredValues#check} for values of which none is NULL. */
    void check(Vector values) {
        if (isKnown
                && OutOfLine.get(() -> Selections.areAllWithin(values.asLongs().values(), values.size(), min, max))) {
            values.asLongs().setBounds(min, max);
        } else {
            StoredValues.check(values);
        }
    }
}
