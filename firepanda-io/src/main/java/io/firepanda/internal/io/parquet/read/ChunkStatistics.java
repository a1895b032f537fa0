package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.parquet.encoding.BytesDecoder;
import io.firepanda.internal.io.parquet.encoding.NanCounts;
import io.firepanda.internal.io.parquet.schema.Column;
import io.firepanda.internal.io.parquet.schema.Column.Leaf;
import io.firepanda.internal.io.parquet.schema.Column.Meaning;
import io.firepanda.types.DataType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The part of a column chunk's statistics that holds in SQL's order. */
final class ChunkStatistics {
    private ChunkStatistics() {}

    static ColumnStatistics of(FileMetaData file, RowGroup group, Column column) {
        if (!(column instanceof Leaf leaf)) {
            return ColumnStatistics.UNKNOWN;
        }
        Statistics stored = group.getColumns().get(leaf.index()).getMeta_data().getStatistics();
        if (stored == null) {
            return ColumnStatistics.UNKNOWN;
        }
        // The getters move their buffers, and scans share the footer.
        synchronized (stored) {
            return of(stored, leaf, hasKnownOrder(file, leaf));
        }
    }

    private static ColumnStatistics of(Statistics stored, Leaf leaf, boolean hasKnownOrder) {
        Value min = null;
        Value max = null;
        if (hasKnownOrder && (stored.isSetMin_value() || stored.isSetMax_value())) {
            // A string that was cut short is still a bound. A number is not.
            boolean isCut = (stored.isSetIs_min_value_exact() && !stored.isIs_min_value_exact())
                    || (stored.isSetIs_max_value_exact() && !stored.isIs_max_value_exact());
            if (!(isCut && leaf.isStoredAsBytes() && Lane.of(leaf.type()) != Lane.BYTES)) {
                min = decode(stored.getMin_value(), leaf);
                max = decode(stored.getMax_value(), leaf);
            }
        } else if (!leaf.isStoredAsBytes() && leaf.meaning() != Meaning.UNSIGNED) {
            // The older fields compare everything as signed.
            min = decode(stored.getMin(), leaf);
            max = decode(stored.getMax(), leaf);
        }
        long nulls = stored.isSetNull_count() ? stored.getNull_count() : -1;
        if (isNaN(min) || isNaN(max) || (min != null && max != null && min.compareWith(max) > 0)) {
            return new ColumnStatistics(null, null, nulls);
        }
        // Writers leave NaN out of the maximum, though it is SQL's greatest value.
        boolean mayHideNaN = leaf.type().isFloatingPoint() && !NanCounts.statesNone(stored);
        return new ColumnStatistics(min, mayHideNaN ? null : max, nulls);
    }

    /** Without {@code column_orders}, the format leaves {@code min_value} and {@code max_value} undefined. */
    private static boolean hasKnownOrder(FileMetaData file, Leaf leaf) {
        return leaf.physical() != Type.INT96
                && !leaf.type().equals(DataType.INTERVAL)
                && leaf.type().kind() != DataType.Kind.ENUM
                && leaf.index() < file.getColumn_ordersSize()
                && file.getColumn_orders().get(leaf.index()).isSet();
    }

    private static boolean isNaN(@Nullable Value value) {
        return value != null && value.payload() instanceof Double number && number.isNaN();
    }

    /** Null for what is no value of the type, such as text that was cut inside a character. */
    static @Nullable Value decode(byte @Nullable [] bytes, Leaf leaf) {
        if (bytes == null) {
            return null;
        }
        ByteCursor in = ByteCursor.copyOf(bytes);
        ValueReader reader = new ValueReader(leaf, () -> {});
        Vector out = Vector.of(leaf.type());
        try {
            if (leaf.physical() == Type.BYTE_ARRAY) {
                reader.start(BytesDecoder.fixed(in, bytes.length));
            } else {
                reader.start(Encoding.PLAIN, in);
            }
            reader.append(out, 1);
            StoredValues.check(out);
        } catch (DataException e) {
            return null;
        }
        return in.remaining() == 0 ? Value.at(out, 0) : null;
    }
}
