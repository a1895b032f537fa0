package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;

/** Sixteen bytes a value, low word first. To Arrow, a HUGEINT or an INTERVAL is a fixed-size binary. */
final class Int128Chunk extends ColumnChunk {
    private final RawMemory data;

    private Int128Chunk(Int128Vector values, MemoryPool memory) {
        super(values, memory.allocate(2L * Long.BYTES * values.size()), memory);
        data = data();
        for (int row = 0; row < size(); row++) {
            data.putInteger(2 * row, Long.BYTES, values.low()[row]);
            data.putInteger(2 * row + 1, Long.BYTES, values.high()[row]);
        }
    }

    static ColumnChunk store(Int128Vector values, MemoryPool memory) {
        boolean narrow = values.type().isNumeric();
        for (int row = 0; narrow && row < values.size(); row++) {
            narrow = values.isNull(row) || values.fitsLong(row);
        }
        return narrow ? IntegerChunk.store(values, values.low(), memory) : new Int128Chunk(values, memory);
    }

    @Override
    public boolean isLaidOutAs(int width) {
        return type().kind() == DataType.Kind.DECIMAL;
    }

    private void load(int row, Int128Vector out, int index) {
        out.set(index, data.getLong(2 * row + 1), data.getLong(2 * row));
    }

    @Override
    public ArrowArray asArrow() {
        boolean isDecimal = isLaidOutAs(2 * Long.BYTES);
        return flatArray(isDecimal ? "d:" + type().precision() + "," + type().scale() : "w:16", null);
    }

    @Override
    void readValues(int offset, int count, Vector out) {
        for (int index = 0; index < count; index++) {
            load(offset + index, out.asInt128(), index);
        }
    }

    @Override
    void gatherValues(int offset, int[] rows, int count, Vector out) {
        for (int index = 0; index < count; index++) {
            load(offset + rows[index], out.asInt128(), index);
        }
    }
}
