package io.firepanda.internal.core.table;

import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;

/** FLOAT or DOUBLE. */
final class FloatChunk extends ColumnChunk {
    private final RawMemory data;
    private final boolean single;

    FloatChunk(DoubleVector values, BufferAllocator allocator) {
        super(
                values,
                allocate(
                        isSingle(values) ? new Float4Vector("", allocator) : new Float8Vector("", allocator),
                        values.size()));
        data = data();
        single = isSingle(values);
        double[] doubles = values.values();
        for (int row = 0; row < size(); row++) {
            if (single) {
                data.putInteger(row, Float.BYTES, Float.floatToRawIntBits((float) doubles[row]));
            } else {
                data.putInteger(row, Double.BYTES, Double.doubleToRawLongBits(doubles[row]));
            }
        }
    }

    private static boolean isSingle(Vector values) {
        return values.type().kind() == DataType.Kind.FLOAT;
    }

    private double get(int row) {
        return single ? Float.intBitsToFloat(data.getInt(row)) : Double.longBitsToDouble(data.getLong(row));
    }

    @Override
    void readValues(int offset, int count, Vector out) {
        double[] values = out.asDoubles().values();
        for (int index = 0; index < count; index++) {
            values[index] = get(offset + index);
        }
    }

    @Override
    void gatherValues(int offset, int[] rows, int count, Vector out) {
        double[] values = out.asDoubles().values();
        for (int index = 0; index < count; index++) {
            values[index] = get(offset + rows[index]);
        }
    }
}
