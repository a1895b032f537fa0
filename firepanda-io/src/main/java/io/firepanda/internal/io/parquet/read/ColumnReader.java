package io.firepanda.internal.io.parquet.read;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.parquet.schema.Column;
import java.util.function.Function;
import org.apache.parquet.format.RowGroup;

/** One worker's cursor in a column, or in a part of a nested one. */
interface ColumnReader {
    static ColumnReader of(Column column, Function<Column.Leaf, LeafReader> leaves) {
        if (column instanceof Column.ListOf list) {
            return new ListReader(list, of(list.element(), leaves));
        } else if (column instanceof Column.StructOf struct) {
            return new StructReader(struct, field -> of(field, leaves));
        }
        return leaves.apply((Column.Leaf) column);
    }

    void start(RowGroup group);

    /** What the table's next rows hold of this column: inside a list, any number of values. It lasts until the next call. */
    Vector read(int rows);

    /** A leaf whose levels tell the shape of what was read last. */
    LeafReader shape();
}
