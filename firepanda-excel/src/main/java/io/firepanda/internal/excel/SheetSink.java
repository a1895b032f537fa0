package io.firepanda.internal.excel;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.time.TimeScales;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.TextForm;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.io.text.ExactNumbers;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/**
 * Writes a workbook of one sheet. Text goes into the sheet itself, since a table of shared strings would stay in memory.
 * A value that Excel would change is written as its text, with a warning.
 */
final class SheetSink implements BatchSink {
    private static final int MAX_TEXT_LENGTH = 32_767;
    private static final Pattern SHEET_NAME = Pattern.compile("(?!')[^\\p{Cntrl}\\uFFFE\\uFFFF\\[\\]:*?/\\\\]+(?<!')");
    private static final int MAX_SHEET_NAME_LENGTH = 31;

    /** A double holds every whole number up to this one. */
    private static final BigDecimal MAX_EXACT_NUMBER = BigDecimal.valueOf(1L << 53);

    /** Excel takes a text that starts so for a formula once its cell is edited, unless the cell's format is text. */
    private static final String FORMULA_STARTS = "=+-@";

    private static final String TEXT_FORMAT = "@";
    private static final String DATE_FORMAT = "yyyy-mm-dd";
    private static final String TIME_FORMAT = "hh:mm:ss";

    /** In characters. Excel shows #### for a timestamp in a column of the default width. */
    private static final int TEMPORAL_WIDTH = 23;

    private static final int FLUSH_BYTES = 1 << 20;

    /** About the heap of a cell that fastexcel has yet to write, without its text. */
    private static final int CELL_BYTES = 64;

    private final Schema schema;
    private final QueryContext context;
    private final Workbook workbook;
    private final Worksheet sheet;
    private final List<TextFormatter> formatters;
    private final ByteBuilder printed = new ByteBuilder();
    private final BitSet warnedColumns = new BitSet();
    private long pendingBytes;

    /** The row being written, from 0. */
    private int row;

    SheetSink(OutputStream out, Schema schema, Options options, QueryContext context) {
        String name = Objects.requireNonNullElse(options.text("sheet"), "Sheet1");
        if (name.length() > MAX_SHEET_NAME_LENGTH || !SHEET_NAME.matcher(name).matches()) {
            throw options.invalid(
                    "sheet",
                    "a name of 1 to " + MAX_SHEET_NAME_LENGTH
                            + " characters, without []:*?/\\ or an apostrophe at either end");
        }
        if (schema.size() > Worksheet.MAX_COLS) {
            throw new LimitExceededException(
                    "An Excel sheet holds at most " + Worksheet.MAX_COLS + " columns, not " + schema.size());
        }
        this.schema = schema;
        this.context = context;
        this.formatters = Lists.map(
                schema.types(),
                type -> TextFormatter.of(type, context.settings().timeZone()));
        this.workbook = new Workbook(out, "firepanda", null);
        this.sheet = workbook.newWorksheet(name);
        for (int column = 0; column < schema.size(); column++) {
            DataType type = schema.field(column).type();
            if (type.equals(DataType.DATE) || type.equals(DataType.TIME) || isTimestamp(type)) {
                sheet.width(column, TEMPORAL_WIDTH);
            }
        }
        if (options.flag("header", false)) {
            for (int column = 0; column < schema.size(); column++) {
                writeText(column, schema.field(column).name());
            }
            row++;
        }
    }

    @Override
    public void write(Batch batch) {
        context.checkCancelled();
        if (batch.size() > Worksheet.MAX_ROWS - row) {
            throw new LimitExceededException(
                    "An Excel sheet holds at most " + Worksheet.MAX_ROWS + " rows, with its header");
        }
        Vector[] vectors = new Vector[schema.size()];
        Arrays.setAll(vectors, batch::column);
        for (int index = 0; index < batch.size(); index++, row++) {
            for (int column = 0; column < vectors.length; column++) {
                if (!vectors[column].isNull(index)) {
                    writeCell(column, vectors[column], index);
                }
            }
            pendingBytes += (long) CELL_BYTES * vectors.length;
            if (pendingBytes >= FLUSH_BYTES) {
                flush();
            }
        }
    }

    private void writeCell(int column, Vector vector, int index) {
        DataType type = vector.type();
        boolean isWritten;
        if (type.equals(DataType.BOOLEAN)) {
            sheet.value(row, column, vector.asLongs().values()[index] != 0);
            isWritten = true;
        } else if (type.isNumeric()) {
            isWritten = writeNumber(column, number(Value.at(vector, index)), null);
        } else if (type.equals(DataType.DATE)) {
            isWritten = writeNumber(column, SerialDates.of(vector.asLongs().values()[index], 0), DATE_FORMAT);
        } else if (type.equals(DataType.TIME)) {
            long time = vector.asLongs().values()[index];
            isWritten = writeNumber(column, SerialDates.ofDuration(time), timeFormat(time));
        } else if (isTimestamp(type)) {
            isWritten = writeTimestamp(
                    column,
                    vector.asLongs().values()[index],
                    TypeDescriptor.of(type).unit());
        } else {
            isWritten = false;
        }
        if (!isWritten) {
            printed.clear();
            formatters.get(column).format(vector, index, printed);
            writeText(column, printed.toString());
        }
    }

    private static boolean isTimestamp(DataType type) {
        TextForm form = TypeDescriptor.of(type).text();
        return form == TextForm.TIMESTAMP || form == TextForm.INSTANT || form == TextForm.RESCALED_TIMESTAMP;
    }

    /** Null if a double would not give the same number back. */
    private static @Nullable Number number(Value value) {
        if (value.type().isFloatingPoint()) {
            return Double.isFinite(value.asDouble()) ? value.asDouble() : null;
        }
        BigDecimal exact = new BigDecimal(value.unscaled(), value.type().scale());
        BigDecimal digits = exact.stripTrailingZeros();
        boolean fits = digits.scale() <= 0 || digits.precision() <= ExactNumbers.SAFE_DIGITS;
        return fits && exact.abs().compareTo(MAX_EXACT_NUMBER) <= 0 ? exact : null;
    }

    private boolean writeTimestamp(int column, long count, TimeUnit unit) {
        long micros = TimeScales.convert(count, unit, TimeUnit.MICROSECONDS);
        long time = Timestamps.time(micros);
        boolean isExact = TimeScales.convert(micros, TimeUnit.MICROSECONDS, unit) == count;
        return writeNumber(
                column,
                isExact ? SerialDates.of(Timestamps.date(micros), time) : null,
                DATE_FORMAT + " " + timeFormat(time));
    }

    private static String timeFormat(long time) {
        return time % Timestamps.MICROS_PER_SECOND == 0 ? TIME_FORMAT : TIME_FORMAT + ".000";
    }

    /** Without a number it only warns, and gives false. */
    private boolean writeNumber(int column, @Nullable Number number, @Nullable String format) {
        if (number == null) {
            if (!warnedColumns.get(column)) {
                warnedColumns.set(column);
                context.warn("Values of the column "
                        + Identifiers.quote(schema.field(column).name())
                        + " that Excel cannot hold were written as text, from " + CellRange.cellName(row + 1, column)
                        + " on");
            }
            return false;
        }
        sheet.value(row, column, number);
        if (format != null) {
            sheet.style(row, column).format(format).set();
        }
        return true;
    }

    private void writeText(int column, String text) {
        if (text.length() > MAX_TEXT_LENGTH) {
            throw new LimitExceededException("An Excel cell holds at most " + MAX_TEXT_LENGTH + " characters, but "
                    + CellRange.cellName(row + 1, column) + " would have " + text.length());
        }
        String stored = CellText.escape(text);
        if (stored.equals(stored.strip()) && stored.indexOf('\n') < 0) {
            sheet.inlineString(row, column, stored);
        } else {
            // Only for rich text does fastexcel tell Excel to keep white space.
            sheet.inlineString(row, column, RichText.builder().run(stored).end().build());
        }
        if (!text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0) {
            sheet.style(row, column).format(TEXT_FORMAT).set();
        }
        pendingBytes += (long) Character.BYTES * text.length();
    }

    private void flush() {
        context.checkCancelled();
        pendingBytes = 0;
        try {
            sheet.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void commit() {
        try {
            workbook.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Closing the workbook would finish it. The caller discards the file. */
    @Override
    public void close() {}
}
