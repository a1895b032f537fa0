package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.binary.TimeUnits;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.parquet.encoding.PageDecompressor;
import io.firepanda.internal.io.parquet.schema.Column;
import io.firepanda.internal.io.parquet.schema.Column.Leaf;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Hands out row groups as morsels. A worker holds one page of each projected column at a time. */
final class RowGroupScan implements Scan {
    private final DataFile file;
    private final List<Column> columns;
    private final List<RowGroup> groups;
    private final int skipped;
    private final QueryContext context;
    private final FileChannel channel;
    private final Reservation memory;
    private final AtomicInteger nextGroup = new AtomicInteger();

    RowGroupScan(DataFile file, List<Column> columns, List<RowGroup> groups, int skipped, QueryContext context) {
        this.file = file;
        this.columns = columns;
        this.groups = groups;
        this.skipped = skipped;
        this.context = context;
        try {
            channel = FileChannel.open(file.path());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        memory = context.memory().reserve("a Parquet scan");
    }

    @Override
    public int maxWorkers() {
        return groups.size();
    }

    @Override
    public Reader newReader() {
        return new GroupReader();
    }

    @Override
    public String report() {
        return skipped == 0 ? "" : "skipped " + skipped + " of " + (skipped + groups.size()) + " row groups";
    }

    @Override
    public void close() {
        try (memory) {
            channel.close();
        } catch (IOException e) {
            throw DataFile.failure("read", file.name(), e);
        }
    }

    private final class GroupReader implements Reader {
        private final PageDecompressor decompressor = new PageDecompressor();
        private final List<ColumnReader> readers = columns.stream()
                .map(column -> ColumnReader.of(column, this::leafReader))
                .toList();
        private final Vector[] vectors = new Vector[columns.size()];
        private final VectorBatch batch = new VectorBatch(vectors);
        private int group;
        private long rowsLeft;

        private LeafReader leafReader(Leaf leaf) {
            Runnable warnOfLostDigits = () -> context.warn(TimeUnits.warning(leaf.name(), file.name()));
            return new LeafReader(
                    leaf,
                    new PageReader(channel, file.size(), decompressor, memory.newPart()),
                    new ValueReader(leaf, warnOfLostDigits),
                    memory.newPart());
        }

        @Override
        public int nextMorsel() {
            group = nextGroup.getAndUpdate(next -> Math.min(next + 1, groups.size()));
            rowsLeft = group < groups.size() ? groups.get(group).getNum_rows() : 0;
            return group < groups.size() ? group : -1;
        }

        @Override
        public @Nullable Batch nextBatch() {
            if (rowsLeft == 0) {
                return null;
            }
            context.checkCancelled();
            int rows = (int) Math.min(rowsLeft, Batch.CAPACITY);
            for (int column = 0; column < vectors.length; column++) {
                try {
                    vectors[column] = read(readers.get(column), rows);
                } catch (DataException e) {
                    throw file.corrupt("in its column "
                            + columns.get(column).leaves().get(0).path().get(0) + ", " + e.getMessage());
                }
            }
            rowsLeft -= rows;
            return batch.withSize(rows);
        }

        private Vector read(ColumnReader reader, int rows) {
            if (rowsLeft == groups.get(group).getNum_rows()) {
                reader.start(groups.get(group));
            }
            Vector vector = reader.read(rows);
            if (vector.size() != rows || (rows == rowsLeft && !reader.shape().isAtEnd())) {
                throw new DataException("the number of rows is not that of the row group");
            }
            return vector;
        }
    }
}
