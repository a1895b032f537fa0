package io.firepanda.internal.display;

import io.firepanda.internal.core.Lists;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table as aligned text. */
public final class TableText {
    /** What a frame shows unless it is told otherwise. */
    public static final int SHOWN_ROWS = 20;

    public static final int SHOWN_CELL_WIDTH = 40;
    public static final int SHOWN_WIDTH = 120;

    private static final String ELLIPSIS = "…";
    /** Stands for the columns that are left out. */
    private static final int GAP = -1;
    /** A space on each side of a cell, and the rule after it. */
    private static final int CELL_BORDER = 3;

    /**
     * Where each run of code points that take two cells starts, and where it stops: Unicode's East Asian Width W and F, with the
     * small gaps among ideographs and among emoji closed. A binary search ends on an even number inside a run, hit or miss.
     */
    private static final int[] WIDE_RANGES = {
        0x1100, 0x1160, 0x231A, 0x231C, 0x2329, 0x232B, 0x23E9, 0x23ED, 0x23F0, 0x23F1, 0x23F3, 0x23F4, 0x25FD, 0x25FF,
        0x2614, 0x2616, 0x2648, 0x2654, 0x267F, 0x2680, 0x2693, 0x2694, 0x26A1, 0x26A2, 0x26AA, 0x26AC, 0x26BD, 0x26BF,
        0x26C4, 0x26C6, 0x26CE, 0x26CF, 0x26D4, 0x26D5, 0x26EA, 0x26EB, 0x26F2, 0x26F4, 0x26F5, 0x26F6, 0x26FA, 0x26FB,
        0x26FD, 0x26FE, 0x2705, 0x2706, 0x270A, 0x270C, 0x2728, 0x2729, 0x274C, 0x274D, 0x274E, 0x274F, 0x2753, 0x2756,
        0x2757, 0x2758, 0x2795, 0x2798, 0x27B0, 0x27B1, 0x27BF, 0x27C0, 0x2B1B, 0x2B1D, 0x2B50, 0x2B51, 0x2B55, 0x2B56,
        0x2E80, 0xA4C7, 0xA960, 0xA97D, 0xAC00, 0xD7A4, 0xF900, 0xFADA, 0xFE10, 0xFE6C, 0xFF01, 0xFF61, 0xFFE0, 0xFFE7,
        0x16FE0, 0x1B2FC, 0x1F004, 0x1F005, 0x1F0CF, 0x1F0D0, 0x1F18E, 0x1F18F, 0x1F191, 0x1F19B, 0x1F200, 0x1F321,
        0x1F32D, 0x1FAF7, 0x20000, 0x40000
    };

    private final HeldTable table;
    private final int[] columns;
    private final Schema schema;
    private final ZoneId zone;

    public TableText(HeldTable table) {
        this(table, IntStream.range(0, table.schema().size()).toArray());
    }

    /** Only these columns of the table. */
    public TableText(HeldTable table, int[] columns) {
        this.columns = columns.clone();
        this.schema =
                new Schema(IntStream.of(columns).mapToObj(table.schema()::field).toList());
        this.table = table;
        this.zone = table.session().configuration().settings().timeZone();
    }

    /** Gives each row from {@code first} up to {@code end}, as CAST to VARCHAR prints its cells; null for NULL. */
    public void forEachRow(long first, long end, Consumer<List<@Nullable String>> action) {
        List<TextFormatter> formatters = schema.types().stream()
                .map(type -> TextFormatter.of(type, zone))
                .toList();
        ByteBuilder text = new ByteBuilder();
        for (long next = first; next < end; ) {
            Vector[] batch = table.read(next, columns);
            for (int row = 0; row < batch[0].size() && next < end; row++, next++) {
                List<@Nullable String> cells = new ArrayList<>();
                for (int column = 0; column < columns.length; column++) {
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

    /** Such as "3 rows, 1 column". */
    public String shape() {
        return counted(table.rowCount(), "row") + ", " + counted(columns.length, "column");
    }

    /** As {@link #box(int, int, int)}, with all columns. */
    public String box(int maxRows, int maxCellWidth) {
        return box(maxRows, maxCellWidth, Integer.MAX_VALUE);
    }

    /**
     * A box with names, types and the shape. Of more than {@code maxRows} rows it shows the first and the last, and likewise of the
     * columns that do not fit in {@code maxWidth}. The first column is always shown.
     */
    public String box(int maxRows, int maxCellWidth, int maxWidth) {
        long rows = table.rowCount();
        List<List<String>> lines = new ArrayList<>();
        Consumer<List<@Nullable String>> add = addingTo(lines, maxCellWidth);
        forEachRow(0, rows > maxRows ? maxRows - maxRows / 2 : rows, add);
        if (rows > maxRows) {
            lines.add(Collections.nCopies(columns.length, ELLIPSIS));
            forEachRow(rows - maxRows / 2, rows, add);
        }
        return draw(lines, maxWidth, counted(rows, "row"));
    }

    /** A box of the first rows of a longer result, whose length is not known. */
    public String head(int rows, int maxCellWidth, int maxWidth) {
        List<List<String>> lines = new ArrayList<>();
        forEachRow(0, rows, addingTo(lines, maxCellWidth));
        lines.add(Collections.nCopies(columns.length, ELLIPSIS));
        return draw(lines, maxWidth, "more than " + counted(rows, "row"));
    }

    /** Adds the names and the types to the lines, and gives what adds a row. */
    private Consumer<List<@Nullable String>> addingTo(List<List<String>> lines, int maxCellWidth) {
        Consumer<List<@Nullable String>> add = cells -> lines.add(cells.stream()
                .map(cell -> cell == null ? "NULL" : shown(cell, maxCellWidth))
                .toList());
        add.accept(new ArrayList<>(schema.names()));
        add.accept(new ArrayList<>(Lists.map(schema.types(), DataType::toString)));
        return add;
    }

    private String draw(List<List<String>> lines, int maxWidth, String rows) {
        int[] all = new int[columns.length];
        Arrays.setAll(
                all,
                column -> lines.stream()
                        .mapToInt(line -> width(line.get(column)))
                        .max()
                        .orElse(0));
        int[] kept = fitting(all, maxWidth);
        int[] widths = IntStream.of(kept)
                .map(column -> column == GAP ? 1 : all[column])
                .toArray();
        StringBuilder box = new StringBuilder(rule(widths, "┌", "┬", "┐"));
        for (int index = 0; index < lines.size(); index++) {
            box.append(line(lines.get(index), kept, widths))
                    .append(index == 1 && lines.size() > 2 ? rule(widths, "├", "┼", "┤") : "");
        }
        long shown = IntStream.of(kept).filter(column -> column != GAP).count();
        return box + rule(widths, "└", "┴", "┘") + rows + ", " + counted(columns.length, "column")
                + (shown < columns.length ? " (" + shown + " shown)" : "");
    }

    /** The columns to show: all if they fit, and otherwise those taken from each end in turn, around a {@link #GAP}. */
    private static int[] fitting(int[] widths, int maxWidth) {
        if (widths.length == 1
                || 1
                                + IntStream.of(widths)
                                        .mapToLong(width -> width + CELL_BORDER)
                                        .sum()
                        <= maxWidth) {
            return IntStream.range(0, widths.length).toArray();
        }
        int left = 1;
        int right = widths.length;
        long used = 1L + (widths[0] + CELL_BORDER) + (1 + CELL_BORDER);
        while (left < right) {
            boolean takesLeft = left <= widths.length - right;
            used += widths[takesLeft ? left : right - 1] + CELL_BORDER;
            if (used > maxWidth) {
                break;
            } else if (takesLeft) {
                left++;
            } else {
                right--;
            }
        }
        return Stream.of(IntStream.range(0, left), IntStream.of(GAP), IntStream.range(right, widths.length))
                .flatMapToInt(part -> part)
                .toArray();
    }

    private String line(List<String> cells, int[] kept, int[] widths) {
        StringJoiner line = new StringJoiner(" │ ", "│ ", " │\n");
        for (int index = 0; index < kept.length; index++) {
            String cell = kept[index] == GAP ? ELLIPSIS : cells.get(kept[index]);
            String padding = " ".repeat(widths[index] - width(cell));
            line.add(
                    kept[index] != GAP && schema.field(kept[index]).type().isNumeric()
                            ? padding + cell
                            : cell + padding);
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
                    isControl(point)
                            ? String.format(Locale.ROOT, point > 0xFF ? "\\u%04X" : "\\x%02X", point)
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

    /** Besides C0 and C1, these break a line or change the direction of the text after them. */
    private static boolean isControl(int point) {
        return Character.isISOControl(point)
                || (point >= 0x2028 && point <= 0x202E)
                || (point >= 0x2066 && point <= 0x2069);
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
        int edge = Arrays.binarySearch(WIDE_RANGES, point);
        boolean wide = edge % 2 == 0;
        return wide ? 2 : 1;
    }
}
