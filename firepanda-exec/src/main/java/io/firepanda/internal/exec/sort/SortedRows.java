package io.firepanda.internal.exec.sort;

import io.firepanda.internal.exec.pipeline.MorselScan;
import io.firepanda.internal.exec.rows.Rows;

/** Rows in memory, and the list of them in sorted order. */
public record SortedRows(Rows rows, int[] order) {
    public MorselScan.Cursor cursor() {
        return rows.cursor(order, 0, order.length);
    }
}
