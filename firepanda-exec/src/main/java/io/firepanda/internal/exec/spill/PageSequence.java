package io.firepanda.internal.exec.spill;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pages, read by the position of their rows. */
final class PageSequence implements RowSequence {
    private final List<DataType> types;
    private final List<Page> pages;
    private final long[] starts;

    /** A search reads one row after another from the same page. */
    private volatile @Nullable Decoded latest;

    private record Decoded(int firstPage, int lastPage, Vector[] columns) {}

    PageSequence(List<DataType> types, List<Page> pages) {
        this.types = types;
        this.pages = pages;
        this.starts = new long[pages.size() + 1];
        for (int page = 0; page < pages.size(); page++) {
            starts[page + 1] = starts[page] + pages.get(page).rows();
        }
    }

    @Override
    public long size() {
        return starts[pages.size()];
    }

    @Override
    public long bytes() {
        return pages.stream().mapToLong(Page::bytes).sum();
    }

    @Override
    public Batch read(long from, long to) {
        int firstPage = pageOf(from);
        int lastPage = pageOf(to - 1);
        Decoded decoded = latest;
        if (decoded == null || decoded.firstPage != firstPage || decoded.lastPage != lastPage) {
            decoded = decode(firstPage, lastPage);
            latest = firstPage == lastPage ? decoded : null;
        }
        Batch all = new VectorBatch(decoded.columns).withSize((int) (starts[lastPage + 1] - starts[firstPage]));
        if (all.size() == to - from) {
            return all;
        }
        int[] rows = new int[(int) (to - from)];
        Selections.run((int) (from - starts[firstPage]), rows.length, rows);
        return new SelectedBatch(types).pick(all, rows, rows.length);
    }

    private int pageOf(long row) {
        return Selections.firstWhere(0, pages.size(), page -> starts[page + 1] > row);
    }

    private Decoded decode(int firstPage, int lastPage) {
        Vector[] columns = Vector.of(types);
        for (Vector column : columns) {
            column.expectRows((int) (starts[lastPage + 1] - starts[firstPage]));
        }
        ByteBuilder buffer = new ByteBuilder();
        pages.subList(firstPage, lastPage + 1).forEach(page -> page.appendTo(columns, buffer));
        Stream.of(columns).forEach(RowBuffer::tighten);
        return new Decoded(firstPage, lastPage, columns);
    }
}
