package io.firepanda.internal.excel;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a sheet's table into batches. A row that the sheet does not store is all NULL. */
final class SheetReader implements SplitReader {
    private final SheetFile table;
    private final ReadOptions options;
    private final List<SheetFile.Column> columns;
    private final QueryContext context;
    private final Vector[] vectors;
    private final VectorBatch batch;
    private @Nullable SheetCursor cursor;
    private int nextRow;

    SheetReader(SheetFile table, List<SheetFile.Column> columns, QueryContext context) {
        this.table = table;
        this.options = table.options();
        this.columns = columns;
        this.context = context;
        this.vectors = Vector.of(Lists.map(columns, column -> column.profile().type(table.options())));
        this.batch = new VectorBatch(vectors);
    }

    @Override
    public void open(Split split) {
        close();
        nextRow = table.firstRow();
        // A count of the rows needs no cell.
        cursor = columns.isEmpty() ? null : SheetCursor.open(table.archive(), options.sheet(), context);
    }

    @Override
    public @Nullable Batch next() {
        context.checkCancelled();
        for (Vector vector : vectors) {
            vector.reset(0);
        }
        int rows = 0;
        long bytes = 0;
        for (;
                rows < Batch.MODEST_ROWS && bytes < Batch.JOINED_BYTES && nextRow <= table.lastRow();
                rows++, nextRow++) {
            bytes += cursor == null ? 0 : addRow(cursor);
        }
        if (rows == 0) {
            close();
            return null;
        }
        return batch.withSize(rows);
    }

    /** Gives about the bytes that the row takes. */
    private long addRow(SheetCursor sheet) {
        while (sheet.rowNumber() < nextRow) {
            sheet.advance();
        }
        long bytes = 0;
        for (int index = 0; index < vectors.length; index++) {
            Vector vector = vectors[index];
            SheetFile.Column column = columns.get(index);
            CellValue cell = sheet.rowNumber() == nextRow ? sheet.value(column.position()) : null;
            Object payload = cell == null ? null : convert(cell, vector.type(), column);
            vector.set(vector.addRow(), payload);
            bytes += Long.BYTES + (payload instanceof String text ? text.length() : 0);
        }
        return bytes;
    }

    private @Nullable Object convert(CellValue cell, DataType type, SheetFile.Column column) {
        if (type.equals(DataType.VARCHAR)) {
            return options.allVarchar() ? cell.stored() : cell.text();
        } else if (type.equals(cell.kind().type())) {
            return cell.payload();
        } else if (cell.isBlank()) {
            return null;
        } else if (cell.kind() == CellKind.DATE && type.equals(DataType.TIMESTAMP)) {
            return Timestamps.of((Long) cell.payload(), 0);
        } else if (options.ignoreErrors()) {
            Value parsed = TextParser.parse(cell.text(), type);
            return parsed == null ? null : parsed.payload();
        }
        throw table.file()
                .corrupt("the cell " + CellRange.cellName(nextRow, column.position()) + " holds " + cell.text()
                        + ", but the column " + Identifiers.quote(column.name()) + " is " + type
                        + ". With ignore_errors = true it is NULL, and with all_varchar = true it is text");
    }

    @Override
    public void close() {
        SheetCursor last = cursor;
        cursor = null;
        if (last != null) {
            last.close();
        }
    }
}
