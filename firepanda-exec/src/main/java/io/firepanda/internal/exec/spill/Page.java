package io.firepanda.internal.exec.spill;

import io.firepanda.internal.core.SpillFile;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.rows.RowBuffer;

/** From 1 to {@link Batch#CAPACITY} rows, in memory or on disk. */
public sealed interface Page {
    /** About what a page's own record takes on the heap. */
    int OVERHEAD_BYTES = 48;

    int rows();

    /** About how much memory the rows take once they are read. */
    long bytes();

    /** Adds the rows to some vectors. {@code buffer} is scratch. */
    void appendTo(Vector[] columns, ByteBuilder buffer);

    /** A range of a block that is in memory. */
    record Held(RowBuffer block, int first, int rows) implements Page {
        @Override
        public long bytes() {
            return block.retainedBytes() * rows / block.size();
        }

        @Override
        public void appendTo(Vector[] columns, ByteBuilder buffer) {
            for (int column = 0; column < columns.length; column++) {
                columns[column].appendSharing(block.column(column), first, rows);
            }
        }
    }

    /**
     * Appends the first {@code width} columns of a batch, as {@link Encoded} and {@link Spilled} read them.
     *
     * @param narrows whether to save room on integers. {@link #bytes} then understates them, so an operator that plans by it may not
     */
    static void encode(Batch rows, int width, boolean narrows, ByteBuilder out) {
        for (int column = 0; column < width; column++) {
            VectorCodec.write(rows.column(column), rows.size(), narrows, out);
        }
    }

    /** The rest of an array, from {@code start} on. */
    record Encoded(byte[] array, int start, int rows) implements Page {
        @Override
        public long bytes() {
            return array.length - start;
        }

        @Override
        public void appendTo(Vector[] columns, ByteBuilder buffer) {
            VectorCodec.append(array, start, rows, columns);
        }
    }

    /** A range of a file. */
    record Spilled(SpillFile file, long offset, int length, int rows) implements Page {
        @Override
        public long bytes() {
            return length;
        }

        @Override
        public void appendTo(Vector[] columns, ByteBuilder buffer) {
            buffer.clear();
            buffer.extend(length);
            file.read(offset, buffer.bytes(), length);
            VectorCodec.append(buffer.bytes(), 0, rows, columns);
        }
    }
}
