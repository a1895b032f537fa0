package io.firepanda.internal.io.parquet.read;

import io.firepanda.internal.core.vector.Vector;
import org.apache.parquet.format.RowGroup;

/** One worker's cursor in a whole column, a batch at a time. */
interface SliceReader {
    void start(RowGroup group);

    Slice next(int rows);

    /** Passes over at most so many rows, as far as that takes no decoding, and gives their number. More rows must follow. */
    long skipPages(long rows);

    /** A leaf that tells how far the column has been read. */
    LeafReader shape();

    /** A list or a struct, whose batches are decoded whole. */
    record Nested(ColumnReader reader) implements SliceReader {
        @Override
        public void start(RowGroup group) {
            reader.start(group);
        }

        @Override
        public Slice next(int rows) {
            Vector values = reader.read(rows);
            if (values.size() != rows) {
                throw RowGroupBatch.wrongRowCount();
            }
            return new Slice.Decoded(values);
        }

        @Override
        public long skipPages(long rows) {
            return 0;
        }

        @Override
        public LeafReader shape() {
            return reader.shape();
        }
    }
}
