package io.firepanda.internal.io.parquet.write;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.ExtremeRows;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.parquet.encoding.NanCounts;
import io.firepanda.internal.io.parquet.schema.Column;
import io.firepanda.types.DataType;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Finds the least and the greatest value of a column chunk. */
final class Extremes {
    /** Longer bounds would swell the footer, and are left out. */
    private static final int MAX_BOUND_BYTES = 256;

    private final Column.Leaf leaf;
    private @Nullable Value min;
    private @Nullable Value max;

    Extremes(Column.Leaf leaf) {
        this.leaf = leaf;
    }

    /** Takes in values that are not NULL. */
    void add(Vector values) {
        if (values.size() == 0) {
            return;
        } else if (values instanceof LongVector longs) {
            longs.tightenBounds();
            include(new Value(leaf.type(), longs.min()), new Value(leaf.type(), longs.max()));
            return;
        }
        ExtremeRows rows = requireNonNull(ExtremeRows.of(values));
        include(Value.at(values, rows.least()), Value.at(values, rows.greatest()));
    }

    /** Takes in strings that each follow their length. */
    void addPlainStrings(byte[] plain, int count) {
        BytesVector views = new BytesVector(leaf.type());
        for (int first = 0, at = 0; first < count; first += Batch.MODEST_ROWS) {
            views.reset(Math.min(count - first, Batch.MODEST_ROWS));
            views.borrow(plain);
            for (int row = 0; row < views.size(); row++) {
                views.setView(row, at + Integer.BYTES, PlainEncoder.getInt(plain, at));
                at += Integer.BYTES + views.length(row);
            }
            add(views);
        }
    }

    /** A chunk with a NaN gets no bounds: Parquet's would leave it out, and readers would skip it by them. */
    Statistics toStatistics() {
        Statistics statistics = new Statistics();
        if (min == null
                || max == null
                || leaf.type().equals(DataType.INTERVAL)
                || leaf.type().kind() == DataType.Kind.ENUM) {
            return statistics;
        } else if (leaf.type().isFloatingPoint()) {
            if (Double.isNaN(max.asDouble())) {
                return statistics;
            }
            NanCounts.stateNone(statistics);
        }
        byte[] least = encode(min, -0.0);
        byte[] greatest = encode(max, 0.0);
        if (Math.max(least.length, greatest.length) <= MAX_BOUND_BYTES) {
            statistics
                    .setMin_value(least)
                    .setMax_value(greatest)
                    .setIs_min_value_exact(true)
                    .setIs_max_value_exact(true);
        }
        return statistics;
    }

    private void include(Value least, Value greatest) {
        min = min == null || least.compareWith(min) < 0 ? least : min;
        max = max == null || greatest.compareWith(max) > 0 ? greatest : max;
    }

    /** A bound of zero has the sign that takes in both zeros. */
    private byte[] encode(Value bound, double zero) {
        boolean isZero = leaf.type().isFloatingPoint() && bound.asDouble() == 0;
        ByteBuilder plain = new ByteBuilder();
        PlainEncoder.append(leaf, (isZero ? new Value(leaf.type(), zero) : bound).toVector(), plain);
        return Arrays.copyOfRange(
                plain.bytes(), leaf.physical() == Type.BYTE_ARRAY ? Integer.BYTES : 0, plain.length());
    }
}
