package io.firepanda.internal.excel;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.CellAddress;
import org.jspecify.annotations.Nullable;

/**
 * A rectangle of cells, with both ends included. Rows count from 1, as Excel shows them, and columns from 0.
 *
 * @param lastRow {@link #OPEN} if the range goes on for as long as the sheet has cells
 */
record CellRange(int firstRow, int lastRow, int firstColumn, int lastColumn) {
    static final int OPEN = Integer.MAX_VALUE;
    static final CellRange WHOLE_SHEET = new CellRange(1, OPEN, 0, Worksheet.MAX_COLS - 1);

    private static final String CORNER = "\\$?([A-Z]{1,3})(?:\\$?([0-9]{1,7}))?";
    private static final Pattern NOTATION = Pattern.compile(CORNER + ":" + CORNER);

    /** Null if the text is no range of a sheet. */
    static @Nullable CellRange parse(String text) {
        Matcher parts = NOTATION.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            return null;
        }
        CellRange range = new CellRange(
                parts.group(2) == null ? 1 : Integer.parseInt(parts.group(2)),
                parts.group(4) == null ? OPEN : Integer.parseInt(parts.group(4)),
                new CellAddress(parts.group(1) + 1).getColumn(),
                new CellAddress(parts.group(3) + 1).getColumn());
        int lastNamed = range.lastRow == OPEN ? range.firstRow : range.lastRow;
        boolean hasRows = range.firstRow >= 1 && range.firstRow <= lastNamed && lastNamed <= Worksheet.MAX_ROWS;
        return hasRows && range.firstColumn <= range.lastColumn && range.lastColumn < Worksheet.MAX_COLS ? range : null;
    }

    /** Such as {@code AB}. */
    static String columnName(int column) {
        return new CellAddress(0, column).toString().replace("1", "");
    }

    /** Such as {@code AB12}. */
    static String cellName(int row, int column) {
        return columnName(column) + row;
    }
}
