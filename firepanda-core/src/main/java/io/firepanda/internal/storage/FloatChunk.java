package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;

/** FLOAT or DOUBLE. */
final class FloatChunk extends ColumnChunk {
    private final RawMemory data;
    private final boolean single;

    /** Shares values that are stored already. */
    FloatChunk(Vector values, ArrowBuf stored, BufferAllocator allocator) {
        super(values, SharedBuffers.share(stored, allocator), allocator);
        data = data();
        single = width(values.type()) == Float.BYTES;
    }

    FloatChunk(DoubleVector values, BufferAllocator allocator) {
        super(values, allocator.buffer((long) values.size() * width(values.type())), allocator);
        data = data();
        single = width(values.type()) == Float.BYTES;
        double[] doubles = values.values();
        for (int row = 0; row < size(); row++) {
            if (single) {
                data.putInteger(row, Float.BYTES, Float.floatToRawIntBits((float) doubles[row]));
            } else {
                data.putInteger(row, Double.BYTES, Double.doubleToRawLongBits(doubles[row]));
            }
        }
    }

    static int width(DataType type) {
        return type.kind() == DataType.Kind.FLOAT ? Float.BYTES : Double.BYTES;
    }

    @Override
    public boolean isLaidOutAs(int width) {
        return true;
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
