package io.firepanda.internal.io.parquet.read;

import io.firepanda.internal.core.vector.Vector;

/** A batch's rows of one column, which need not be decoded yet. It lasts until its reader moves on. */
interface Slice {
    /** Decodes every row. */
    Vector all();

    /** Decodes only the given rows, which ascend and may repeat. */
    void gather(int[] rows, int count, Vector out);

    /** Rows that are decoded already. */
    record Decoded(Vector all) implements Slice {
        @Override
        public void gather(int[] rows, int count, Vector out) {
            out.gather(all, rows, count);
        }
    }
}
