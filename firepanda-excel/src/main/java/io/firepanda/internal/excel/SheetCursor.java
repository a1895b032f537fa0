package io.firepanda.internal.excel;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Heap;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.io.format.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Streams the rows that a sheet stores, which leave out most blank ones. It turns fastexcel's failures into ours. */
final class SheetCursor implements AutoCloseable {
    private final DataFile file;
    private final QueryContext context;
    private final Reservation memory;
    private final ReadableWorkbook workbook;
    private final Sheet sheet;
    private final Iterator<Row> rows;
    private final CellDecoder decoder;
    private @Nullable Row row;
    private int rowNumber;

    private interface Step<T> {
        T run() throws IOException;
    }

    /** Opens the named sheet, or the first one. A workbook in memory holds nothing that needs closing if this fails. */
    private SheetCursor(Archive archive, @Nullable String sheetName, Reservation memory, QueryContext context)
            throws IOException {
        this.file = archive.file();
        this.context = context;
        this.memory = memory;
        try (InputStream stored = file.path().openStream()) {
            workbook = new ReadableWorkbook(stored, new ReadingOptions(archive.hasStyles(), false));
        }
        if (!file.isCurrent()) {
            throw file.changed();
        }
        sheet = find(workbook.getSheets().toList(), sheetName, file);
        rows = sheet.openStream().iterator();
        decoder = new CellDecoder(workbook.isDate1904());
    }

    static SheetCursor open(Archive archive, @Nullable String sheetName, QueryContext context) {
        Reservation memory = context.memory().reserve(Archive.HOLDER);
        try {
            memory.resize(archive.heldBytes());
            Heap.admit(archive.file().size());
            return attempt(archive.file(), () -> new SheetCursor(archive, sheetName, memory, context));
        } catch (RuntimeException | Error e) {
            memory.close();
            throw e;
        }
    }

    private static Sheet find(List<Sheet> sheets, @Nullable String name, DataFile file) {
        if (sheets.isEmpty()) {
            throw file.corrupt("it has no sheet");
        }
        return sheets.stream()
                .filter(sheet -> name == null || name.equalsIgnoreCase(CellText.unescape(sheet.getName())))
                .findFirst()
                .orElseThrow(() -> new BindingException(
                        "There is no sheet named '" + name + "' in " + file.name() + ". Its sheets are "
                                + sheets.stream().map(Sheet::getName).toList()));
    }

    /** fastexcel reports bad content with whatever its parsing happens to throw. */
    private static <T> T attempt(DataFile file, Step<T> step) {
        try {
            return step.run();
        } catch (FirepandaException e) {
            throw e;
        } catch (IOException e) {
            if (e.getCause() instanceof XMLStreamException malformed) {
                throw Archive.damaged(file, malformed);
            }
            throw new UncheckedIOException(e);
        } catch (RuntimeException e) {
            if ("Unknown cell type : d".equals(e.getMessage())) {
                throw Archive.unsupported(file, "a workbook that stores dates as ISO 8601 text");
            }
            throw Archive.damaged(file, e);
        }
    }

    String sheetName() {
        return sheet.getName();
    }

    boolean isHidden() {
        return sheet.getVisibility() != SheetVisibility.VISIBLE;
    }

    /** Moves to the next stored row. Past the last one, {@link #rowNumber} is greater than that of any row. */
    boolean advance() {
        context.checkCancelled();
        if (!attempt(file, rows::hasNext)) {
            row = null;
            rowNumber = Integer.MAX_VALUE;
            return false;
        }
        Row next = rows.next();
        if (next.getRowNum() < rowNumber) {
            throw file.corrupt("the rows of its sheet " + sheetName() + " are out of order after row " + rowNumber);
        }
        // fastexcel counts from 0 the rows that do not state their number.
        rowNumber = Math.max(next.getRowNum(), rowNumber + 1);
        if (rowNumber > Worksheet.MAX_ROWS || next.getCellCount() > Worksheet.MAX_COLS) {
            throw Archive.exceeded(file, "it has a cell past the last row or column of a sheet");
        }
        row = next;
        return true;
    }

    /** From 1; it is 0 before the first {@link #advance}. */
    int rowNumber() {
        return rowNumber;
    }

    /** The row has no cell in this column or past it. */
    int width() {
        return row == null ? 0 : row.getCellCount();
    }

    @Nullable
    CellValue value(int column) {
        try {
            return decoder.decode(cell(column));
        } catch (NumberFormatException e) {
            throw Archive.damaged(file, e);
        }
    }

    boolean lacksResult(int column) {
        return CellDecoder.lacksResult(cell(column));
    }

    private @Nullable Cell cell(int column) {
        return row == null || column >= row.getCellCount() ? null : row.getCell(column);
    }

    @Override
    public void close() {
        try (memory) {
            workbook.close();
        } catch (IOException e) {
            throw DataFile.failure("read", file.name(), e);
        }
    }
}
