package io.firepanda.internal.core.source;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A few rows that are on the heap, such as a listing of the catalog. It is equal only to itself. */
public final class ListedRows implements TableSource {
    private final Schema schema;
    private final List<? extends List<? extends @Nullable Object>> rows;

    private record Range(int from, int to) implements Split {
        @Override
        public long weight() {
            return to - from;
        }
    }

    /** Each row has a {@link io.firepanda.internal.core.Value} payload for each column. */
    public ListedRows(Schema schema, List<? extends List<? extends @Nullable Object>> rows) {
        this.schema = schema;
        this.rows = rows;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Object version() {
        return this;
    }

    @Override
    public long rowCount() {
        return rows.size();
    }

    @Override
    public boolean isRowCountExact() {
        return true;
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return Splits.of(IntStream.iterate(0, from -> from < rows.size(), from -> from + Batch.MODEST_ROWS)
                .mapToObj(from -> new Range(from, Math.min(rows.size(), from + Batch.MODEST_ROWS)))
                .toList());
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        return () -> new SplitReader() {
            private @Nullable Range unread;

            @Override
            public void open(Split split) {
                unread = (Range) split;
            }

            @Override
            public @Nullable Batch next() {
                Range range = unread;
                unread = null;
                return range == null
                        ? null
                        : new VectorBatch(vectors(schema, rows.subList(range.from, range.to), columns))
                                .withSize(range.to - range.from);
            }
        };
    }

    /** Some columns of some rows of payloads. */
    public static Vector[] vectors(
            Schema schema, List<? extends List<? extends @Nullable Object>> rows, int[] columns) {
        Vector[] vectors = new Vector[columns.length];
        for (int index = 0; index < columns.length; index++) {
            Vector vector = Vector.of(schema.field(columns[index]).type());
            for (List<? extends @Nullable Object> row : rows) {
                vector.set(vector.addRow(), row.get(columns[index]));
            }
            vectors[index] = vector;
        }
        return vectors;
    }
}
