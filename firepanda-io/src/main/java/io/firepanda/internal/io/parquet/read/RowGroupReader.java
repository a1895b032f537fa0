package io.firepanda.internal.io.parquet.read;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.binary.TimeUnits;
import io.firepanda.internal.io.filesystem.FileInput;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.SharedInput;
import io.firepanda.internal.io.parquet.encoding.PageDecompressor;
import io.firepanda.internal.io.parquet.schema.Column;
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

    /** A row group, by its place in the footer. */
    record RowGroupSplit(int index) implements Split {}

    RowGroupReader(
            DataFile file, FileMetaData metadata, List<Column> columns, SharedInput shared, QueryContext context) {
        this.file = file;
        this.metadata = metadata;
        this.context = context;
        this.shared = shared;
        memory = context.memory().reserve("a Parquet scan");
        input = shared.acquire();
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
                new PageReader(input, file.size(), decompressor, memory.newPart()),
                valueReader(leaf),
                new StatedBounds(metadata, leaf),
                memory.newPart());
    }

    private ValueReader valueReader(Column.Leaf leaf) {
        return new ValueReader(leaf, () -> context.warn(TimeUnits.warning(leaf.name(), file.name())));
    }

    @Override
    public void open(Split split) {
        batch.moveBefore(metadata.getRow_groups().get(((RowGroupSplit) split).index()));
    }

    @Override
    public @Nullable Batch next() {
        context.checkCancelled();
        return batch.advance() ? batch : null;
    }

    @Override
    public void close() {
        memory.close();
        shared.release();
    }
}
