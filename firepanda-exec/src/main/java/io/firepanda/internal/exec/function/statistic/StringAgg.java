package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.types.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code string_agg}. Each group has a buffer of its own, which holds the result so far. */
final class StringAgg implements Accumulator {
    /** The text as a BLOB, the type that says that a state grows with its rows; NULL for a group without any. */
    private static final DataType STATE = DataType.BLOB;
    /** A builder, and the header of its array. */
    private static final int BYTES_PER_BUFFER = 40;

    private final byte[] separator;
    private @Nullable ByteBuilder[] texts = new ByteBuilder[0];
    private long bytes;

    StringAgg(byte[] separator) {
        this.separator = separator;
    }

    @Override
    public void ensureGroups(int groupCount) {
        if (groupCount > texts.length) {
            texts = Arrays.copyOf(texts, Vector.grownCapacity(texts.length, groupCount));
        }
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        importStates(arguments[0], groups, count);
    }

    @Override
    public DataType stateType() {
        return STATE;
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        finish(firstGroup, count, out);
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        BytesVector parts = states.asBytes();

        for (int row = 0; row < count; row++) {
            if (!parts.isNull(row)) {
                add(groups[row], parts.data(), parts.start(row), parts.length(row));
            }
        }
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    private void add(int group, byte[] data, int start, int length) {
        ByteBuilder text = texts[group];
        if (text == null) {
            text = new ByteBuilder();
            texts[group] = text;
            bytes += BYTES_PER_BUFFER;
        } else {
            bytes -= text.bytes().length;
            if (separator.length == 1) {
                text.append(separator[0]);
            } else {
                text.append(separator, 0, separator.length);
            }
        }
        bytes += text.append(data, start, length).bytes().length;
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        long total = 0;
        for (int row = 0; row < count; row++) {
            ByteBuilder text = texts[firstGroup + row];
            total += text == null ? 0 : text.length();
        }
        out.asBytes().expectBytes(total);
        for (int row = 0; row < count; row++) {
            ByteBuilder text = texts[firstGroup + row];
            if (text == null) {
                out.setNull(row);
            } else {
                out.asBytes().set(row, text.bytes(), 0, text.length());
            }
        }
    }

    @Override
    public long retainedBytes() {
        return bytes + (long) Integer.BYTES * texts.length;
    }
}
