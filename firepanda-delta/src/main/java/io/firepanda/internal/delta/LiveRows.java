package io.firepanda.internal.delta;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.parquet.read.ParquetFile;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * A data file without its deleted rows, and with a last column that numbers the rows.
 *
 * @param firstId the number of the file's first row
 */
record LiveRows(ParquetFile content, RoaringBitmap deleted, long firstId) implements OpenFile {
    private int idColumn() {
        return content.schema().size();
    }

    @Override
    public DataFile file() {
        return content.file();
    }

    @Override
    public Schema schema() {
        return new Schema(Lists.concat(content.schema().fields(), List.of(DeltaSource.ROW_ID)));
    }

    @Override
    public long rowCount() {
        return content.rowCount() - deleted.getLongCardinality();
    }

    @Override
    public boolean isRowCountExact() {
        return true;
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return content.splits(
                predicates.stream()
                        .filter(predicate -> predicate.column() != idColumn())
                        .toList(),
                context);
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        int[] stored =
                IntStream.of(columns).filter(column -> column != idColumn()).toArray();
        int[] places = IntStream.of(columns)
                .map(column -> IntStream.of(stored).boxed().toList().indexOf(column))
                .toArray();
        Scan rows = content.scan(stored, context);
        List<DataType> types =
                IntStream.of(columns).mapToObj(schema().types()::get).toList();
        return () -> new Reader(rows.newReader(), places, new SelectedBatch(types));
    }

    /** It is also the batch of all rows, from which the live ones are selected. */
    private final class Reader implements SplitReader, Batch {
        private final SplitReader rows;

        /** For each column its place in the file's batch, or -1 for the ids. */
        private final int[] places;

        private final SelectedBatch live;
        private final LongVector ids = new LongVector(DataType.BIGINT);
        private final int[] selection = new int[CAPACITY];
        private Batch stored = new VectorBatch();
        private long nextRow;

        Reader(SplitReader rows, int[] places, SelectedBatch live) {
            this.rows = rows;
            this.places = places;
            this.live = live;
        }

        @Override
        public void open(Split split) {
            rows.open(split);
            nextRow = content.firstRow(split);
        }

        @Override
        public @Nullable Batch next() {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                stored = batch;
                int count = selectLive(nextRow, batch.size());
                nextRow += batch.size();
                if (count > 0) {
                    return live.select(this, selection, count);
                }
            }
            return null;
        }

        private int selectLive(long first, int size) {
            PeekableIntIterator gone = deleted.getIntIterator();
            gone.advanceIfNeeded((int) first);
            int count = 0;
            for (int row = 0; row < size; row++) {
                long gap = Math.min(size, gone.hasNext() ? Integer.toUnsignedLong(gone.next()) - first : size);
                while (row < gap) {
                    selection[count++] = row++;
                }
            }
            return count;
        }

        @Override
        public int size() {
            return stored.size();
        }

        @Override
        public Vector column(int column) {
            if (places[column] >= 0) {
                return stored.column(places[column]);
            }
            ids.resetToSeries(firstId + nextRow - size(), 1, size());
            return ids;
        }

        @Override
        public void gather(int column, int[] picked, int count, Vector out) {
            if (places[column] >= 0) {
                stored.gather(places[column], picked, count, out);
            } else {
                Batch.super.gather(column, picked, count, out);
            }
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
