package io.firepanda.internal.exec.spill;

import io.firepanda.internal.core.SpillFile;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.rows.RowBuffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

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

    /** A range of a file, in the form of {@link VectorCodec}. */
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
            ByteBuffer input = ByteBuffer.wrap(buffer.bytes(), 0, length).order(ByteOrder.nativeOrder());
            for (Vector column : columns) {
                VectorCodec.append(input, rows, column);
            }
        }
    }
}
