package io.firepanda.internal.io.ipc;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.jspecify.annotations.Nullable;

/**
 * A caller's Arrow vectors, read where they are. It is made for one run of a query, since the caller may fill them anew
 * before the next. It has no statistics for the same reason, and holds no memory outside a {@link #scan}.
 */
public final class ArrowSource implements TableSource {
    private final VectorSchemaRoot root;
    private final DictionaryProvider dictionaries;
    private final ArrayType row;
    private final Schema schema;
    private final int rows;

    /** The rows from {@code from} up to {@code to}. */
    record RowRange(int from, int to) implements Split {
        @Override
        public long weight() {
            return to - from;
        }
    }

    private ArrowSource(VectorSchemaRoot root, DictionaryProvider dictionaries, boolean isExact) {
        this.root = root;
        this.dictionaries = dictionaries;
        this.row = VectorBuffers.rowType(root, dictionaries, isExact);
        this.schema = new Schema(row.type().fields());
        this.rows = root.getRowCount();
        for (int column = 0; column < schema.size(); column++) {
            requireRows(column);
        }
    }

    /** The rows that a root has now. It throws if a type is not supported, or a vector has been closed. */
    public static ArrowSource of(VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries, boolean exactTypes) {
        ArrowJava.require();
        return new ArrowSource(
                root, dictionaries != null ? dictionaries : new DictionaryProvider.MapDictionaryProvider(), exactTypes);
    }

    /** Closing a vector leaves it without rows, and leaves its root's count as it was. */
    private void requireRows(int column) {
        int count = root.getVector(column).getValueCount();
        if (count < rows) {
            throw VectorBuffers.inColumn(
                    schema.field(column).name(),
                    new DataException(
                            "its vector has been closed or cut short, to " + count + " of " + rows + " rows"));
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    /** Arrow keeps no count of changes, so a write during a scan cannot be noticed. */
    @Override
    public Object version() {
        return this;
    }

    @Override
    public long rowCount() {
        return rows;
    }

    @Override
    public boolean isRowCountExact() {
        return true;
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return Splits.of(LongStream.iterate(0, from -> from < rows, from -> from + Scan.MORSEL_ROWS)
                .mapToObj(from -> new RowRange((int) from, (int) Math.min(rows, from + Scan.MORSEL_ROWS)))
                .toList());
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        ArrowScan scan = new ArrowScan(dictionaries, context);
        try {
            for (int column : columns) {
                requireRows(column);
                scan.add(
                        schema.field(column).name(),
                        root.getVector(column),
                        row.children().get(column));
            }
        } catch (RuntimeException | Error e) {
            scan.close();
            throw e;
        }
        return scan;
    }
}
