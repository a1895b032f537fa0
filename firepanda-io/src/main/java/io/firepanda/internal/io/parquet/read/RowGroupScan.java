package io.firepanda.internal.io.parquet.read;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.Batch;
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
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Hands out row groups as morsels. A worker holds one page of each projected column at a time. */
final class RowGroupScan implements Scan {
    private final DataFile file;
    private final FileMetaData metadata;
    private final List<Column> columns;
    private final List<RowGroup> groups;
    private final int skipped;
    private final QueryContext context;
    private final FileChannel channel;
    private final Reservation memory;
    private final AtomicInteger nextGroup = new AtomicInteger();

    RowGroupScan(
            DataFile file,
            FileMetaData metadata,
            List<Column> columns,
            List<RowGroup> groups,
            int skipped,
            QueryContext context) {
        this.file = file;
        this.metadata = metadata;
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
        private final RowGroupBatch batch = new RowGroupBatch(file, columns, this::sliceReader, context);

        private SliceReader sliceReader(Column column) {
            return column instanceof Leaf leaf
                    ? new FlatReader(leaf, leafReader(leaf), valueReader(leaf), memory.newPart())
                    : new SliceReader.Nested(ColumnReader.of(column, this::leafReader));
        }

        private LeafReader leafReader(Leaf leaf) {
            return new LeafReader(
                    leaf,
                    new PageReader(channel, file.size(), decompressor, memory.newPart()),
                    valueReader(leaf),
                    new StatedBounds(metadata, leaf),
                    memory.newPart());
        }

        private ValueReader valueReader(Leaf leaf) {
            return new ValueReader(leaf, () -> context.warn(TimeUnits.warning(leaf.name(), file.name())));
        }

        @Override
        public int nextMorsel() {
            int group = nextGroup.getAndUpdate(next -> Math.min(next + 1, groups.size()));
            batch.moveBefore(group < groups.size() ? groups.get(group) : new RowGroup());
            return group < groups.size() ? group : -1;
        }

        @Override
        public @Nullable Batch nextBatch() {
            context.checkCancelled();
            return batch.advance() ? batch : null;
        }
    }
}
