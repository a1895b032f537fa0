package io.firepanda.internal.io.csv;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.io.text.Block;
import io.firepanda.internal.io.text.Columns;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first records of a file under one dialect, but for blank ones, and how well they make a table.
 *
 * @param titles how many of the records lie above the table
 */
record Sample(Dialect dialect, List<Line> lines, int titles) {
    private static final int MAX_LINES = 500;
    private static final int MAX_TITLES = 20;

    /**
     * One record.
     *
     * @param cells null where NULL
     * @param spaced how many delimiters have a space after them
     * @param unspaced how many have unquoted text right after them
     * @param quoted the cells that are in quotes
     */
    record Line(
            int start,
            int end,
            List<@Nullable String> cells,
            boolean isBroken,
            int spaced,
            int unspaced,
            BitSet quoted) {
        boolean isComment() {
            String first = cells.get(0);
            return first != null && first.startsWith("#") && !quoted.get(0);
        }

        /** The number of cells up to the last that is filled. */
        int filledWidth() {
            int width = cells.size();
            while (width > 0 && !isFilled(cells.get(width - 1))) {
                width--;
            }
            return width;
        }

        long filledCount() {
            return cells.stream().filter(Sample::isFilled).count();
        }

        boolean fits(Line header) {
            return !isBroken
                    && cells.size() >= Math.max(header.filledWidth(), Math.min(header.cells.size(), 2))
                    && filledWidth() <= header.cells.size();
        }
    }

    /** Reads {@code head} from {@code start} on. Unless it is the whole file, its last record may be cut short, and is left out. */
    static Sample of(byte[] head, int start, boolean isWhole, Dialect dialect, ReadOptions options) {
        Tokenizer records = new Tokenizer(dialect, options.nullTexts);
        records.reset(Arrays.copyOf(head, head.length + Block.PADDING), start, head.length);
        List<Line> lines = new ArrayList<>();
        while (!records.atEnd() && lines.size() < MAX_LINES) {
            int count = Math.min(records.read(0), Columns.MAX_COUNT + 1);
            if (!records.isBlankFrom(0) && (isWhole || !records.atEnd())) {
                lines.add(line(records, count, dialect));
            }
        }
        return new Sample(dialect, lines, 0);
    }

    private static Line line(Tokenizer records, int count, Dialect dialect) {
        int[] fields = records.fields();
        byte[] data = records.data();
        int spaced = 0;
        int unspaced = 0;
        for (int slot = 2; slot < 2 * count; slot += 2) {
            int start = fields[slot] < 0 ? ~fields[slot] - 1 : fields[slot];
            if (data[start - 1] == ' ') {
                spaced++;
            } else if (fields[slot] >= 0 && data[start] != dialect.delimiter() && !Dialect.isLineEnd(data[start])) {
                unspaced++;
            }
        }
        BitSet quoted = new BitSet();
        IntStream.range(0, count).filter(cell -> fields[2 * cell] < 0).forEach(quoted::set);
        records.unquote();
        List<@Nullable String> cells = new ArrayList<>();
        for (int slot = 0; slot < 2 * count; slot += 2) {
            cells.add(
                    fields[slot + 1] < 0
                            ? null
                            : new String(data, fields[slot], fields[slot + 1], StandardCharsets.UTF_8));
        }
        return new Line(
                records.recordStart(), records.position(), cells, records.fault() != null, spaced, unspaced, quoted);
    }

    static boolean isFilled(@Nullable String cell) {
        return cell != null && !cell.isBlank();
    }

    List<Line> table() {
        return lines.subList(titles, lines.size());
    }

    /** The number of fields in the table's first record. */
    int width() {
        return table().isEmpty() ? 1 : table().get(0).cells().size();
    }

    /** How many of the table's records have the width of its first. */
    long fitting() {
        return table().stream().filter(line -> line.fits(lines.get(titles))).count();
    }

    /** Whether the table has several columns, and most of its records agree. */
    boolean isConvincing() {
        return width() > 1 && 2 * fitting() > table().size();
    }

    /** Whether the file puts a space after its delimiters, so that those are no part of the values. */
    boolean isSpaced() {
        return !table().isEmpty()
                && table().get(0).filledWidth() > 1
                && table().get(0).spaced() > 0
                && table().stream().allMatch(line -> line.unspaced() == 0);
    }

    long brokenCount() {
        return lines.stream().filter(Line::isBroken).count();
    }

    boolean hasQuotes() {
        return lines.stream().anyMatch(line -> !line.quoted.isEmpty());
    }

    /** Whether some column has values, all in quotes, below the first row. */
    boolean hasQuotedColumn() {
        return IntStream.range(0, width()).anyMatch(column -> {
            List<Line> filled = table().stream()
                    .skip(1)
                    .filter(line -> column < line.cells.size() && isFilled(line.cells.get(column)))
                    .toList();
            return !filled.isEmpty() && filled.stream().allMatch(line -> line.quoted.get(column));
        });
    }

    /** Whether there are titles, and all start with {@code #}. */
    boolean hasComments() {
        return titles > 0 && lines.subList(0, titles).stream().allMatch(Line::isComment);
    }

    /**
     * This sample, with what lies above its table as titles.
     *
     * @param allowsRagged whether the options provide for rows of other widths, so that those show no preamble
     */
    Sample withTitles(CellClassifier cells, boolean allowsRagged) {
        Sample titled = belowComments(cells);
        titled = titled.titles > 0 ? titled : belowSingleCells(cells);
        return titled.titles > 0 || allowsRagged ? titled : belowNamedValues(cells);
    }

    /**
     * The last line that starts with {@code #} is the header if it has the table's width, and the next line may be a
     * row.
     */
    private Sample belowComments(CellClassifier cells) {
        int count = (int) lines.stream().takeWhile(Line::isComment).count();
        Sample titled = new Sample(dialect, lines, count);
        if (count == 0 || !titled.isConvincing()) {
            return this;
        }
        return lines.get(count - 1).cells.size() == titled.width() && titled.header(cells) != Header.CERTAIN
                ? new Sample(dialect, lines, count - 1)
                : titled;
    }

    /** Lines such as {@code Account;1234}, above a header that is wider than any of them. */
    private Sample belowNamedValues(CellClassifier cells) {
        int widest = 0;
        for (int count = 1;
                count <= MAX_TITLES && count + 1 < lines.size() && !lines.get(count - 1).isBroken;
                count++) {
            widest = Math.max(widest, lines.get(count - 1).filledWidth());
            Line header = lines.get(count);
            Sample titled = new Sample(dialect, lines, count);
            if (header.filledWidth() > widest
                    && header.filledCount() == header.filledWidth()
                    && titled.isConvincing()) {
                Header verdict = titled.header(cells);
                boolean isSetApart = lines.get(count - 1).end < header.start && !header.fits(lines.get(0));
                if (verdict == Header.CERTAIN
                        ? widest <= 2 || !header.fits(lines.get(0))
                        : verdict == Header.POSSIBLE && isSetApart) {
                    return titled;
                }
            }
        }
        return this;
    }

    /** Records of one filled cell, if a table with a header lies beneath them. */
    private Sample belowSingleCells(CellClassifier cells) {
        int count = 0;
        while (count < lines.size()
                && lines.get(count).filledCount() <= 1
                && !lines.get(count).isBroken()) {
            count++;
        }
        Sample titled = new Sample(dialect, lines, count);
        if (count == 0
                || count > MAX_TITLES
                || titled.table().size() < 2
                || !titled.isConvincing()
                || !titled.hasHeader(cells)) {
            return this;
        }
        // A spreadsheet pads a title to the table's width. It could then be a header that names one column, or a row.
        Line last = lines.get(count - 1);
        boolean couldBeInTable = last.cells().size() >= titled.width();
        return couldBeInTable
                        && ((titled.width() == 2 && last.filledWidth() == 2)
                                || last.cells().stream().anyMatch(cell -> cells.forms(cell) != 0 && isFilled(cell)))
                ? this
                : titled;
    }

    /** Whether the table's first record is names. */
    private enum Header {
        CERTAIN,
        POSSIBLE,
        NO
    }

    boolean hasHeader(CellClassifier cells) {
        return header(cells) != Header.NO;
    }

    /** Whether the first record is whole numbers that count up by one, from a column on. */
    boolean countsUp(int column) {
        List<@Nullable String> first = table().get(0).cells;
        String start = column < first.size() ? first.get(column) : null;
        return start != null
                && start.matches("\\d{1,4}")
                && IntStream.range(column, first.size())
                        .allMatch(index -> String.valueOf(Integer.parseInt(start) + index - column)
                                .equals(first.get(index)));
    }

    /**
     * As pandas writes a frame with an index: the header has no name above that, and numbers for columns that have no
     * names.
     */
    private boolean isIndexed() {
        return table().size() > 1
                && !isFilled(table().get(0).cells.get(0))
                && countsUp(1)
                && table().stream().skip(1).allMatch(line -> isFilled(line.cells.get(0)))
                && ("0".equals(table().get(0).cells.get(1))
                        || (width() > 2 && "0".equals(table().get(1).cells.get(0))));
    }

    /**
     * It is not if it has a column's type somewhere, and contradicts none; or if it is alone, and has a number or a
     * date.
     */
    private Header header(CellClassifier cells) {
        if (table().size() == 1) {
            return table().get(0).cells.stream()
                            .anyMatch(cell -> isFilled(cell)
                                    && (cells.forms(cell) & Forms.TYPES) != 0
                                    && requireNonNull(cell).matches("(?s).*\\d.*"))
                    ? Header.NO
                    : Header.POSSIBLE;
        } else if (isIndexed()) {
            return Header.CERTAIN;
        }
        boolean agrees = false;
        for (int column = 0; !table().isEmpty() && column < width(); column++) {
            int forms = Forms.ANY;
            for (Line line : table().subList(1, table().size())) {
                forms &= line.fits(table().get(0)) && column < line.cells().size()
                        ? cells.forms(line.cells().get(column))
                        : Forms.ANY;
            }
            int first = cells.forms(table().get(0).cells().get(column));
            if (first != Forms.ANY && (forms & Forms.TYPES) != 0) {
                if ((first & forms & Forms.TYPES) == 0 && forms != Forms.ANY) {
                    return Header.CERTAIN;
                }
                agrees |= (first & Forms.TYPES) != 0;
            }
        }
        return agrees ? Header.NO : Header.POSSIBLE;
    }
}
