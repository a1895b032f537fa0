package io.firepanda.internal.frame;

import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table as aligned text. */
public final class TableText {
    private static final String ELLIPSIS = "…";

    private final HeldTable table;
    private final ZoneId zone;

    public TableText(HeldTable table) {
        this.table = table;
        this.zone = table.session().configuration().settings().timeZone();
    }

    /** Gives each row from {@code first} up to {@code end}, as CAST to VARCHAR prints its cells; null for NULL. */
    public void forEachRow(long first, long end, Consumer<List<@Nullable String>> action) {
        int[] columns = IntStream.range(0, table.schema().size()).toArray();
        List<TextFormatter> formatters = table.schema().types().stream()
                .map(type -> TextFormatter.of(type, zone))
                .toList();
        ByteBuilder text = new ByteBuilder();
        for (long next = first; next < end; ) {
            Vector[] batch = table.read(next, columns);
            for (int row = 0; row < batch[0].size() && next < end; row++, next++) {
                List<@Nullable String> cells = new ArrayList<>();
                for (int column : columns) {
                    text.clear();
                    if (!batch[column].isNull(row)) {
                        formatters.get(column).format(batch[column], row, text);
                    }
                    cells.add(batch[column].isNull(row) ? null : text.toString());
                }
                action.accept(cells);
            }
        }
    }

    /** A box with names, types and the shape. Of more than {@code maxRows} rows it shows the first and the last. */
    public String box(int maxRows, int maxCellWidth) {
        Schema schema = table.schema();
        long rows = table.rowCount();
        List<List<String>> lines = new ArrayList<>();
        Consumer<List<@Nullable String>> add = cells -> lines.add(cells.stream()
                .map(cell -> cell == null ? "NULL" : shown(cell, maxCellWidth))
                .toList());
        add.accept(new ArrayList<>(schema.names()));
        add.accept(
                new ArrayList<>(schema.types().stream().map(DataType::toString).toList()));
        forEachRow(0, rows > maxRows ? maxRows / 2 : rows, add);
        if (rows > maxRows) {
            lines.add(Collections.nCopies(schema.size(), ELLIPSIS));
            forEachRow(rows - maxRows / 2, rows, add);
        }
        int[] widths = new int[schema.size()];
        Arrays.setAll(
                widths,
                column -> lines.stream()
                        .mapToInt(line -> width(line.get(column)))
                        .max()
                        .orElse(0));
        StringBuilder box = new StringBuilder(rule(widths, "┌", "┬", "┐"));
        for (int index = 0; index < lines.size(); index++) {
            box.append(line(lines.get(index), widths))
                    .append(index == 1 && rows > 0 ? rule(widths, "├", "┼", "┤") : "");
        }
        return box + rule(widths, "└", "┴", "┘") + counted(rows, "row") + ", " + counted(schema.size(), "column");
    }

    private String line(List<String> cells, int[] widths) {
        StringJoiner line = new StringJoiner(" │ ", "│ ", " │\n");
        for (int column = 0; column < widths.length; column++) {
            String padding = " ".repeat(widths[column] - width(cells.get(column)));
            line.add(
                    table.schema().field(column).type().isNumeric()
                            ? padding + cells.get(column)
                            : cells.get(column) + padding);
        }
        return line.toString();
    }

    private static String rule(int[] widths, String left, String middle, String right) {
        return IntStream.of(widths)
                .mapToObj(width -> "─".repeat(width + 2))
                .collect(Collectors.joining(middle, left, right + "\n"));
    }

    private static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** A cell on one line, with nothing in it that a terminal would act on. */
    public static String shown(String cell, int maxWidth) {
        StringBuilder shown = new StringBuilder();
        int width = 0;
        for (int point : cell.codePoints().toArray()) {
            String text = switch (point) {
                case '\n' -> "\\n";
                case '\r' -> "\\r";
                case '\t' -> "\\t";
                default ->
                    Character.isISOControl(point)
                            ? String.format(Locale.ROOT, "\\x%02X", point)
                            : Character.toString(point);
            };
            width += width(text);
            if (width > maxWidth) {
                return shown + ELLIPSIS;
            }
            shown.append(text);
        }
        return shown.toString();
    }

    private static int width(String text) {
        return text.codePoints().map(TableText::width).sum();
    }

    /** Terminal cells: none for a combining mark, and two for East Asian letters and emoji. */
    private static int width(int point) {
        int category = Character.getType(point);
        if (category == Character.NON_SPACING_MARK
                || category == Character.ENCLOSING_MARK
                || category == Character.FORMAT) {
            return 0;
        }
        boolean wide = (point >= 0x1100 && point <= 0x115F)
                || (point >= 0x2E80 && point <= 0xA4CF)
                || (point >= 0xAC00 && point <= 0xD7A3)
                || (point >= 0xF900 && point <= 0xFAFF)
                || (point >= 0xFF00 && point <= 0xFF60)
                || (point >= 0x1F300 && point <= 0x1FAFF)
                || (point >= 0x20000 && point <= 0x3FFFD);
        return wide ? 2 : 1;
    }
}
