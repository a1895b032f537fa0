package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.OffHeapBuffer;
import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;

/** FLOAT or DOUBLE. */
final class FloatChunk extends ColumnChunk {
    private final RawMemory data;
    private final boolean single;

    /** Takes over values that are stored already. */
    FloatChunk(Vector values, OffHeapBuffer stored, MemoryPool memory) {
        super(values, stored, memory);
        data = data();
        single = width(values.type()) == Float.BYTES;
    }

    FloatChunk(DoubleVector values, MemoryPool memory) {
        super(values, memory.allocate((long) values.size() * width(values.type())), memory);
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
    public ArrowArray asArrow() {
        return flatArray(single ? "f" : "g", null);
    }

    @Override
    void readValues(int offset, int count, Vector out) {
        double[] values = out.asDoubles().values();
        if (!single) {
            data.getDoubles(offset, values, count);
            return;
        }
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
