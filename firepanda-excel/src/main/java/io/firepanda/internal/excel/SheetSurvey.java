package io.firepanda.internal.excel;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.io.format.FieldNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One pass over a sheet, which finds where its table lies, whether it has a header, and the types of its columns. */
final class SheetSurvey {
    private final Archive archive;
    private final ReadOptions options;
    private final CellRange bounds;
    private final List<String> warnings = new ArrayList<>();

    /** The cells of the table's first row that are not blank, by column. It is not yet known to be a header. */
    private final Map<Integer, CellValue> top = new HashMap<>();

    /** Of the rows below the first, by column. */
    private final ColumnProfile[] profiles;

    /** It is 0 until a cell has been found, unless a range says. */
    private int firstRow;

    private int lastRow;
    private int firstColumn = Integer.MAX_VALUE;
    private int lastColumn = -1;
    private long missingResults;
    private String firstMissingResult = "";

    SheetSurvey(Archive archive, ReadOptions options) {
        this.archive = archive;
        this.options = options;
        this.bounds = Objects.requireNonNullElse(options.range(), CellRange.WHOLE_SHEET);
        this.profiles = new ColumnProfile[bounds.lastColumn() + 1];
        Arrays.fill(profiles, ColumnProfile.EMPTY);
        if (options.range() != null) {
            firstRow = bounds.firstRow();
            lastRow = firstRow - 1;
            firstColumn = bounds.firstColumn();
            lastColumn = bounds.lastColumn();
        }
    }

    SheetFile run(QueryContext context) {
        try (SheetCursor cursor = SheetCursor.open(archive, options.sheet(), context)) {
            if (options.sheet() == null && cursor.isHidden()) {
                warn("the first sheet, " + cursor.sheetName()
                        + ", is hidden and was read. The option sheet names another");
            }
            readRows(cursor);
            if (firstRow == 0) {
                throw archive.file()
                        .corrupt("its sheet " + cursor.sheetName() + " has no cells. The option sheet names another");
            }
        }
        if (!options.stopAtEmpty() && bounds.lastRow() != CellRange.OPEN) {
            lastRow = bounds.lastRow();
        }
        if (missingResults > 0) {
            warn("formulas whose stored result is missing or empty were read as NULL: " + missingResults + ", from "
                    + firstMissingResult + " on. A spreadsheet program stores the results when it saves the workbook");
        }
        boolean hasHeader = options.header() != null ? options.header() : guessHeader();
        return new SheetFile(
                archive,
                options,
                hasHeader ? firstRow + 1 : firstRow,
                lastRow,
                columns(hasHeader),
                List.copyOf(warnings));
    }

    private void readRows(SheetCursor cursor) {
        while (cursor.advance() && cursor.rowNumber() <= bounds.lastRow()) {
            int row = cursor.rowNumber();
            int end = row < bounds.firstRow() ? 0 : Math.min(cursor.width(), bounds.lastColumn() + 1);
            for (int column = bounds.firstColumn(); column < end; column++) {
                CellValue cell = cursor.value(column);
                if (cell == null ? !cursor.lacksResult(column) : cell.isBlank()) {
                    continue;
                }
                if (options.stopAtEmpty() && firstRow > 0 && row > lastRow + 1) {
                    warn("reading stopped at the blank row " + (lastRow + 1) + ", but row " + row
                            + " has cells. With stop_at_empty = false, or with a range, they are read");
                    return;
                }
                add(row, column, cell);
            }
        }
    }

    /** The cell is null for a formula without a result, which belongs to the table but says nothing of a type. */
    private void add(int row, int column, @Nullable CellValue cell) {
        firstRow = firstRow == 0 ? row : firstRow;
        lastRow = row;
        firstColumn = Math.min(firstColumn, column);
        lastColumn = Math.max(lastColumn, column);
        if (cell == null) {
            if (missingResults++ == 0) {
                firstMissingResult = CellRange.cellName(row, column);
            }
        } else if (row == firstRow) {
            top.put(column, cell);
        } else {
            profiles[column] = profiles[column].followedBy(ColumnProfile.of(cell.kind()));
        }
    }

    /** A first row of nothing but text is a header. If it has gaps, some text must also stand over a column of another type. */
    private boolean guessHeader() {
        if (!top.values().stream().allMatch(cell -> cell.kind() == CellKind.TEXT)) {
            return false;
        } else if (top.keySet().stream().anyMatch(column -> profiles[column].isTyped())) {
            return true;
        }
        boolean isFull = top.size() == lastColumn - firstColumn + 1;
        if (isFull) {
            warn("row " + firstRow
                    + " was taken for a header, though it looks like the rows below. The option header says");
        }
        return isFull;
    }

    private List<SheetFile.Column> columns(boolean hasHeader) {
        List<String> given = new ArrayList<>();
        for (int column = firstColumn; column <= lastColumn; column++) {
            CellValue cell = top.get(column);
            if (hasHeader) {
                given.add(cell == null ? "" : cell.text());
            } else {
                given.add(
                        options.range() == null ? CellRange.cellName(firstRow, column) : CellRange.columnName(column));
                if (cell != null) {
                    profiles[column] = ColumnProfile.of(cell.kind()).followedBy(profiles[column]);
                }
            }
        }
        List<SheetFile.Column> columns = new ArrayList<>();
        for (String name : FieldNames.distinct(given)) {
            int position = firstColumn + columns.size();
            columns.add(new SheetFile.Column(name, position, profiles[position]));
        }
        return List.copyOf(columns);
    }

    private void warn(String message) {
        warnings.add("In " + archive.file().name() + ", " + message);
    }
}
