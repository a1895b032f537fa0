package io.firepanda.internal.io.parquet.read;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.binary.TimeUnits;
import io.firepanda.internal.io.filesystem.FileInput;
import io.firepanda.internal.io.filesystem.RemoteInput;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.SharedInput;
import io.firepanda.internal.io.parquet.encoding.PageDecompressor;
import io.firepanda.internal.io.parquet.schema.Column;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.jspecify.annotations.Nullable;

/** Reads row groups, holding one page of each projected column at a time. */
final class RowGroupReader implements SplitReader {
    private final DataFile file;
    private final FileMetaData metadata;
    private final QueryContext context;
    private final SharedInput shared;
    private final Reservation memory;
    private final PageDecompressor decompressor = new PageDecompressor();
    private final RowGroupBatch batch;
    private final FileInput input;

    private final ReadAhead readAhead;

    /** The open row group's part of a remote file. */
    private ReadAhead.@Nullable Group fetched;

    /**
     * A row group, by its place in the footer.
     *
     * @param wanted all the row groups that its scan is to read, which may be fetched early
     */
    record RowGroupSplit(int index, BitSet wanted) implements Split {}

    RowGroupReader(
            DataFile file,
            FileMetaData metadata,
            List<Column> columns,
            SharedInput shared,
            ReadAhead readAhead,
            QueryContext context) {
        this.file = file;
        this.metadata = metadata;
        this.context = context;
        this.shared = shared;
        this.readAhead = readAhead;
        memory = context.memory().reserve("a Parquet scan");
        input = shared.acquire();
        readAhead.acquire();
        try {
            batch = new RowGroupBatch(file, columns, this::sliceReader, context);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private SliceReader sliceReader(Column column) {
        return column instanceof Column.Leaf leaf
                ? new FlatReader(leaf, leafReader(leaf), valueReader(leaf), memory.newPart())
                : new SliceReader.Nested(ColumnReader.of(column, this::leafReader));
    }

    private LeafReader leafReader(Column.Leaf leaf) {
        return new LeafReader(
                leaf,
                new PageReader(() -> fetched != null ? fetched : input, file.size(), decompressor, memory.newPart()),
                valueReader(leaf),
                new StatedBounds(metadata, leaf),
                memory.newPart());
    }

    private ValueReader valueReader(Column.Leaf leaf) {
        return new ValueReader(leaf, () -> context.warn(TimeUnits.warning(leaf.name(), file.name())));
    }

    @Override
    public void open(Split split) {
        RowGroupSplit group = (RowGroupSplit) split;
        leaveGroup();
        if (input instanceof RemoteInput remote) {
            fetched = readAhead.open(group, remote);
        }
        batch.moveBefore(metadata.getRow_groups().get(group.index()));
    }

    private void leaveGroup() {
        if (fetched != null) {
            fetched.close();
            fetched = null;
        }
    }

    @Override
    public @Nullable Batch next() {
        context.checkCancelled();
        return batch.advance() ? batch : null;
    }

    @Override
    public void close() {
        leaveGroup();
        readAhead.release();
        memory.close();
        shared.release();
    }
}
