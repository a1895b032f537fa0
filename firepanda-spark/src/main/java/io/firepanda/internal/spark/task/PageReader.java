package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.spill.Page;
import io.firepanda.internal.exec.spill.PageCursor;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads splits that are runs of pages. */
public final class PageReader implements SplitReader {
    private final List<DataType> types;
    private final int[] columns;
    private final Function<Split, List<Page>> pages;
    private BatchCursor cursor = () -> null;

    /** @param columns those to give, as positions in {@code types} */
    public PageReader(List<DataType> types, int[] columns, Function<Split, List<Page>> pages) {
        this.types = types;
        this.columns = columns;
        this.pages = pages;
    }

    @Override
    public void open(Split split) {
        cursor = new PageCursor(types, pages.apply(split));
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = cursor.next();
        return rows == null
                ? null
                : new VectorBatch(IntStream.of(columns).mapToObj(rows::column).toArray(Vector[]::new))
                        .withSize(rows.size());
    }
}
