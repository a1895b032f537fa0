package io.firepanda.internal.exec.spill;

import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntUnaryOperator;

/**
 * Turns vectors to bytes and back: a flag and any NULL flags, then the lane's arrays, with integers perhaps made
 * narrow. Only the query that wrote the bytes reads them, so the form may change.
 */
final class VectorCodec {
    private static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

    private VectorCodec() {}

    /** Writes the first {@code count} rows. */
    static void write(Vector vector, int count, boolean narrows, ByteBuilder out) {
        Vector compact = vector;
        if (vector.type().isNested()) {
            // In a new copy, elements lie in order without gaps, and nothing undefined lies under a NULL.
            compact = Vector.of(vector.type());
            compact.append(vector, 0, count);
        }
        writeCompact(compact, count, narrows, out);
    }

    private static void writeCompact(Vector vector, int count, boolean narrows, ByteBuilder out) {
        out.append(vector.mayHaveNulls() ? 1 : 0);
        for (int row = 0; vector.mayHaveNulls() && row < count; row++) {
            out.append(vector.isNull(row) ? 1 : 0);
        }
        if (vector instanceof LongVector longs) {
            NarrowIntegers.write(longs.values(), count, narrows, out);
        } else if (vector instanceof DoubleVector doubles) {
            room(out, count, Double.BYTES).asDoubleBuffer().put(doubles.values(), 0, count);
        } else if (vector instanceof Int128Vector wide) {
            NarrowIntegers.write(wide.high(), count, narrows, out);
            NarrowIntegers.write(wide.low(), count, narrows, out);
        } else if (vector instanceof BytesVector strings) {
            writeLengths(vector, strings::length, count, out);
            for (int row = 0; row < count; row++) {
                if (!strings.isNull(row)) {
                    out.append(strings.data(), strings.start(row), strings.length(row));
                }
            }
        } else if (vector instanceof ListVector lists) {
            writeCompact(lists.elements(), writeLengths(vector, lists::length, count, out), narrows, out);
        } else {
            for (int field = 0; field < vector.asStruct().fieldCount(); field++) {
                writeCompact(vector.asStruct().field(field), count, narrows, out);
            }
        }
    }

    /** Gives their sum. */
    private static int writeLengths(Vector vector, IntUnaryOperator lengthOf, int count, ByteBuilder out) {
        ByteBuffer lengths = room(out, count, Integer.BYTES);
        int total = 0;
        for (int row = 0; row < count; row++) {
            int length = vector.isNull(row) ? 0 : lengthOf.applyAsInt(row);
            lengths.putInt(length);
            total += length;
        }
        return total;
    }

    private static ByteBuffer room(ByteBuilder out, int count, int width) {
        int start = out.extend((long) count * width);
        return ByteBuffer.wrap(out.bytes(), start, count * width).order(ORDER);
    }

    /** Adds {@code count} rows to each of some vectors, from bytes that hold one after another. */
    static void append(byte[] bytes, int start, int count, Vector[] columns) {
        ByteBuffer input = ByteBuffer.wrap(bytes, start, bytes.length - start).order(ORDER);
        for (Vector column : columns) {
            append(input, count, column);
        }
    }

    static void append(ByteBuffer input, int count, Vector vector) {
        int first = vector.size();
        vector.resize(first + count);
        read(input, first, count, vector);
    }

    private static void read(ByteBuffer input, int first, int count, Vector vector) {
        if (input.get() != 0) {
            boolean[] nulls = vector.nulls();
            for (int row = first; row < first + count; row++) {
                nulls[row] = input.get() != 0;
            }
        }
        if (vector instanceof LongVector longs) {
            NarrowIntegers.read(input, longs.values(), first, count);
        } else if (vector instanceof DoubleVector doubles) {
            take(input, count, Double.BYTES).asDoubleBuffer().get(doubles.values(), first, count);
        } else if (vector instanceof Int128Vector wide) {
            NarrowIntegers.read(input, wide.high(), first, count);
            NarrowIntegers.read(input, wide.low(), first, count);
        } else if (vector instanceof BytesVector strings) {
            ByteBuilder data = strings.beginValue();
            int total = readViews(input, first, count, data.length(), strings::setView);
            data.append(input.array(), take(input, total, 1).position(), total);
        } else if (vector instanceof ListVector lists) {
            append(input, readViews(input, first, count, lists.elements().size(), lists::setView), lists.elements());
        } else {
            for (int field = 0; field < vector.asStruct().fieldCount(); field++) {
                read(input, first, count, vector.asStruct().field(field));
            }
        }
    }

    @FunctionalInterface
    private interface Views {
        void set(int row, int start, int length);
    }

    /** Lays the rows one after another from {@code start}, and gives their total length. */
    private static int readViews(ByteBuffer input, int first, int count, int start, Views views) {
        int end = start;
        for (int row = first; row < first + count; row++) {
            int length = input.getInt();
            views.set(row, end, length);
            end += length;
        }
        return end - start;
    }

    /** The input as it stands, which then moves on by {@code count} values. */
    private static ByteBuffer take(ByteBuffer input, int count, int width) {
        ByteBuffer taken = input.duplicate().order(input.order());
        input.position(input.position() + count * width);
        return taken;
    }
}
