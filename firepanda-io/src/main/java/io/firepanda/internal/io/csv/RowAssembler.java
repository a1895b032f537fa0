package io.firepanda.internal.io.csv;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.text.Block;
import io.firepanda.internal.io.text.Columns;
import io.firepanda.internal.io.text.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gathers a block's records into batches of rows of one width. The survey and the scan both read through it, so they
 * agree on what a row is. It serves one thread.
 */
final class RowAssembler {
    /** Keeps the positions of a batch of wide rows in the cache. */
    private static final int MAX_BATCH_FIELDS = 1 << 15;

    private static final int MIN_BATCH_ROWS = 64;

    /** A record that is no row of the table. */
    record Reject(long offset, String cause) {}

    private final TextFile text;
    private final ReadOptions options;
    private final Tokenizer records;
    private final int width;
    private final int required;
    private final int stride;
    private final int capacity;
    private final List<Reject> rejects = new ArrayList<>();
    private long blockOffset;
    private int rejectCount;
    private long firstEmptyRow;

    RowAssembler(TextFile text, Layout layout, ReadOptions options) {
        this.text = text;
        this.options = options;
        this.records = new Tokenizer(layout.dialect(), options.nullTexts);
        this.width = layout.width();
        this.required = layout.required();
        // One more field holds the text of a rejected record.
        this.stride = 2 * (width + 1);
        this.capacity = Math.min(Batch.CAPACITY, Math.max(MIN_BATCH_ROWS, MAX_BATCH_FIELDS / width));
    }

    void start(byte[] data, Block block) {
        records.reset(data, 0, block.length());
        blockOffset = block.offset();
        rejects.clear();
        rejectCount = 0;
        firstEmptyRow = -1;
    }

    byte[] data() {
        return records.data();
    }

    /** A row's field starts at {@code fields()[row * stride() + 2 * column]}, and its length follows. */
    int[] fields() {
        return records.fields();
    }

    int stride() {
        return stride;
    }

    /** The offset in the file of a position in {@link #data}. */
    long offsetOf(int position) {
        return blockOffset + position;
    }

    /** The first few of the block's rejects so far. */
    List<Reject> rejects() {
        return List.copyOf(rejects);
    }

    int rejectCount() {
        return rejectCount;
    }

    /** The offset of the block's first row of only delimiters that was passed over, or -1. */
    long firstEmptyRow() {
        return firstEmptyRow;
    }

    /** Reads the next rows, and gives their number: 0 at the block's end. */
    int next() {
        int rows = 0;
        while (rows < capacity && !records.atEnd()) {
            int slot = rows * stride;
            int count = records.read(slot);
            records.reserve(slot + stride);
            if (width > 1 && records.isBlankFrom(0) && (count == 1 || !options.keepsEmptyRows)) {
                firstEmptyRow = firstEmptyRow < 0 && count > 1 ? offsetOf(records.recordStart()) : firstEmptyRow;
            } else if (records.fault() == null
                    && count >= required
                    && (count <= width || (count <= Columns.MAX_COUNT && records.isBlankFrom(width)))) {
                records.unquote();
                makeNull(slot, Math.min(count, width));
                rows++;
            } else if (reject(count)) {
                makeNull(slot, 0);
                records.fields()[slot + stride - 2] = records.recordStart();
                records.fields()[slot + stride - 1] = records.recordEnd() - records.recordStart();
                rows++;
            }
        }
        return rows;
    }

    private void makeNull(int slot, int firstColumn) {
        for (int column = firstColumn; column <= width; column++) {
            records.fields()[slot + 2 * column + 1] = Tokenizer.NULL;
        }
    }

    /** Whether the last record has a stray quote that reaches over a line's end. */
    private boolean mayHoldOtherRows() {
        return records.fault() != null
                && IntStream.range(records.recordStart(), records.recordEnd())
                        .anyMatch(at -> Dialect.isLineEnd(data()[at]));
    }

    /** Deals with a broken record as the options say, and tells whether it becomes a row. */
    private boolean reject(int count) {
        long offset = offsetOf(records.recordStart());
        boolean mayDrop = options.ignoresErrors && !mayHoldOtherRows();
        boolean isFatal = records.isUnclosed() || !(mayDrop || options.rejectsColumn != null);
        if (isFatal || rejects.size() < CsvSurvey.MAX_LISTED_REJECTS) {
            String fault = records.fault();
            String cause = (fault != null
                            ? fault
                            : "expected " + width + (width == 1 ? " field" : " fields") + " but found " + count)
                    + " in " + TextFile.excerpt(data(), records.recordStart(), records.recordEnd());
            if (isFatal) {
                throw text.errorAt(
                        offset,
                        cause
                                + (fault != null
                                        ? ". The options quote and escape say how fields are quoted"
                                        : ". The option rejects_column keeps such rows apart, and delim and skip say where the table is"));
            }
            rejects.add(new Reject(offset, cause));
        }
        rejectCount++;
        return options.rejectsColumn != null;
    }
}
