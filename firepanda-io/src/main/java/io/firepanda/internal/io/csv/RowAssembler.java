package io.firepanda.internal.io.csv;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.text.Block;
import io.firepanda.internal.io.text.Columns;
import io.firepanda.internal.io.text.TextFile;
import io.firepanda.types.DataType;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Gathers a block's records into batches of rows of one width. The survey and the scan both read through it, so they
 * agree on what a row is. It serves one thread.
 */
final class RowAssembler {
    /** Keeps the positions of a batch of wide rows in the cache. */
    private static final int MAX_BATCH_FIELDS = 1 << 15;

    private static final int MIN_BATCH_ROWS = 64;

    private static final Pattern OTHER_QUOTING = Pattern.compile("(^|[,;|\\t])'|\\\\[,;|\\t]");

    /** A record that is no row of the table. */
    record Reject(long offset, String cause) {}

    private final TextFile text;
    private final ReadOptions options;
    private final Tokenizer records;
    private final int width;
    private final int required;
    private final boolean hasComments;
    private final boolean isSurvey;

    /** By column, the readers of those whose cells must cast for a row to be kept. */
    private final Map<Integer, ColumnReader> checked = new TreeMap<>();

    private final int stride;
    private final int capacity;
    private final List<Reject> rejects = new ArrayList<>();
    private long blockOffset;
    private int rejectCount;
    private long firstEmptyRow;
    private long firstSpanning;

    RowAssembler(TextFile text, Layout layout, ReadOptions options, boolean isSurvey) {
        this.text = text;
        this.isSurvey = isSurvey;
        this.hasComments = layout.hasComments();
        List<String> names = Columns.distinct(layout.names());
        for (int column = 0; options.ignoresErrors && column < names.size(); column++) {
            DataType type = options.typeOf(column, names.get(column));
            if (type != null && !type.equals(DataType.VARCHAR)) {
                checked.put(
                        column,
                        new ColumnReader(
                                text, names.get(column), column, options.conversion(type), options, ZoneOffset.UTC));
            }
        }
        this.options = options;
        this.records = new Tokenizer(layout.dialect(), options.nullTexts);
        this.width = layout.width();
        this.required = layout.required();
        // One more field holds the text of a rejected record.
        this.stride = 2 * (width + 1);
        this.capacity = Math.min(Batch.MODEST_ROWS, Math.max(MIN_BATCH_ROWS, MAX_BATCH_FIELDS / width));
    }

    void start(byte[] data, Block block) {
        records.reset(data, 0, block.length());
        blockOffset = block.offset();
        rejects.clear();
        rejectCount = 0;
        firstEmptyRow = -1;
        firstSpanning = -1;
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

    /** In a survey, the offset of the block's first record whose quotes span lines that could be rows, or -1. */
    long firstSpanning() {
        return firstSpanning;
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
                firstSpanning = isSurvey && firstSpanning < 0 && records.couldBeRowsOf(count)
                        ? offsetOf(records.recordStart())
                        : firstSpanning;
                records.unquote();
                makeNull(slot, Math.min(count, width));
                rows += checked.isEmpty() || casts(rows) ? 1 : 0;
            } else if (!(hasComments && isComment()) && reject(count)) {
                makeNull(slot, 0);
                records.fields()[slot + stride - 2] = records.recordStart();
                records.fields()[slot + stride - 1] = records.recordEnd() - records.recordStart();
                rows++;
            }
        }
        return rows;
    }

    private boolean isComment() {
        return data()[records.recordStart()] == '#' && !mayHoldOtherRows();
    }

    /** Whether the cells of a row have the types that were given. If not, it counts as rejected. */
    private boolean casts(int row) {
        for (ColumnReader reader : checked.values()) {
            String fault = reader.faultOf(this, row);
            if (fault != null) {
                if (rejects.size() < CsvSurvey.MAX_LISTED_REJECTS) {
                    rejects.add(new Reject(offsetOf(records.recordStart()), fault));
                }
                rejectCount++;
                return false;
            }
        }
        return true;
    }

    /** The options that may mend the last record. */
    private String advice() {
        String record = new String(
                data(),
                records.recordStart(),
                Math.min(Block.DEFAULT_BYTES, records.recordEnd() - records.recordStart()),
                StandardCharsets.UTF_8);
        if (record.startsWith("#")) {
            return "The option comment = '#' passes over such lines";
        } else if (records.fault() != null || OTHER_QUOTING.matcher(record).find()) {
            return "The options quote and escape say how fields are quoted";
        }
        return "The option rejects_column keeps such rows apart, null_padding fills short ones, and delim and skip say where the table is";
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
                throw text.errorAt(offset, cause + ". " + advice());
            }
            rejects.add(new Reject(offset, cause));
        }
        rejectCount++;
        return options.rejectsColumn != null;
    }
}
