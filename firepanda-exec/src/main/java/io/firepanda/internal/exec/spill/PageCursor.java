package io.firepanda.internal.exec.spill;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads pages in order, as many at a time as fit in a batch. After their columns comes one of row numbers. */
public final class PageCursor implements BatchCursor, Batch {
    /** Spilled work comes in small portions, which all workers should share. */
    private static final int MORSEL_ROWS = Scan.MORSEL_ROWS / 4;

    private final List<Page> pages;
    private final Vector[] columns;
    private final LongVector numbers = new LongVector(DataType.BIGINT);
    private final ByteBuilder buffer = new ByteBuilder();
    private long firstNumber;
    private int nextPage;
    private int size;

    public PageCursor(List<DataType> types, List<Page> pages) {
        this.pages = pages;
        this.columns = Vector.of(types);
        int expected = (int) Math.min(CAPACITY, rows(pages));
        Stream.of(columns).forEach(column -> column.expectRows(expected));
    }

    /** A flow of some pages, whose rows are numbered from 0. */
    public static Flow flow(List<DataType> types, List<Page> pages) {
        List<Integer> firstPages = new ArrayList<>();
        List<Long> firstRows = new ArrayList<>();
        long rows = 0;
        for (int page = 0; page < pages.size(); rows += pages.get(page++).rows()) {
            if (page == 0 || rows - firstRows.get(firstRows.size() - 1) >= MORSEL_ROWS) {
                firstPages.add(page);
                firstRows.add(rows);
            }
        }
        firstPages.add(pages.size());
        return Flow.of(() -> MorselSource.of(firstRows.size(), Long.MAX_VALUE, morsel -> {
            PageCursor cursor =
                    new PageCursor(types, pages.subList(firstPages.get(morsel), firstPages.get(morsel + 1)));
            cursor.firstNumber = firstRows.get(morsel);
            return cursor;
        }));
    }

    public static long rows(List<Page> pages) {
        return pages.stream().mapToLong(Page::rows).sum();
    }

    @Override
    public @Nullable Batch next() {
        firstNumber += size;
        size = 0;
        numbers.reset(0);
        for (Vector column : columns) {
            column.reset(0);
        }
        for (long bytes = 0; nextPage < pages.size() && bytes < JOINED_BYTES; nextPage++) {
            Page page = pages.get(nextPage);
            if (size + page.rows() > CAPACITY) {
                break;
            }
            page.appendTo(columns, buffer);
            size += page.rows();
            bytes += page.bytes();
        }
        for (Vector column : columns) {
            column.tightenNulls();
            if (column instanceof LongVector longs) {
                OutOfLine.run(longs::boundByMagnitude);
            }
        }
        return size == 0 ? null : this;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int column) {
        if (column < columns.length) {
            return columns[column];
        }
        return numbers.size() == size ? numbers : numbers.resetToSeries(firstNumber, 1, size);
    }
}
