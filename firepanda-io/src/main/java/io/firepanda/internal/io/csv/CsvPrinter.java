package io.firepanda.internal.io.csv;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.Schema;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Prints rows as CSV, with quotes wherever a reader could otherwise take a value for another. */
public final class CsvPrinter {
    static final Set<String> OPTIONS =
            Set.of("compression", "delim", "delimiter", "header", "null", "nullstr", "quote", "sep", "spreadsheet");

    private static final String FORMULA_STARTS = "=+-@\t\r";

    private final Schema schema;
    private final Consumer<String> warnings;
    private final boolean isMinimal;
    private final boolean hasHeader;
    private final boolean isForSpreadsheet;
    private final int delimiter;
    private final int quote;
    private final byte[] nullText;
    private final boolean[] needsQuotes = new boolean[256];
    private final List<TextFormatter> formatters;
    private final ByteBuilder cell = new ByteBuilder();

    /** A column that reads an empty string as NULL, or -1. */
    private final int typedColumn;

    /** For files, which must read back the same when their dialect is guessed. */
    CsvPrinter(Schema schema, Options options, QueryContext context) {
        this(schema, options, context.settings().timeZone(), context::warn, false);
    }

    private CsvPrinter(Schema schema, Options options, ZoneId zone, Consumer<String> warnings, boolean isMinimal) {
        this.schema = schema;
        this.warnings = warnings;
        this.isMinimal = isMinimal;
        hasHeader = options.flag("header", true);
        isForSpreadsheet = options.flag("spreadsheet", false);
        delimiter = ReadOptions.delimiter(options, ',');
        quote = ReadOptions.letter(options, "quote", '"');
        List<String> nullTexts = options.list(options.has("null") ? "null" : "nullstr");
        if (nullTexts.size() > 1) {
            throw new BindingException("A writer takes only one text for NULL");
        }
        String nulls = String.join("", nullTexts);
        if (delimiter == quote
                || nulls.chars()
                        .anyMatch(letter -> letter == delimiter || letter == quote || Dialect.isLineEnd(letter))) {
            throw new BindingException(
                    "The delimiter, the quote, the text for NULL and line ends must have no character in common");
        }
        nullText = nulls.getBytes(StandardCharsets.UTF_8);
        String special = isMinimal ? "\r\n" : Sniffer.DELIMITERS + "\r\n#";
        IntStream.concat(special.chars(), IntStream.of(delimiter, quote)).forEach(letter -> needsQuotes[letter] = true);
        formatters = schema.types().stream()
                .map(type -> TextFormatter.of(type, zone))
                .toList();
        typedColumn = IntStream.range(0, schema.size())
                .filter(column -> Lane.of(schema.field(column).type()) != Lane.BYTES)
                .findFirst()
                .orElse(-1);
    }

    /**
     * For a reader that knows the dialect: commas, a header, and an empty field for NULL. A value has quotes only if it
     * is empty, has white space at an end, or holds a comma, a quote or a line end.
     */
    public static CsvPrinter minimal(Schema schema, ZoneId zone) {
        return new CsvPrinter(schema, new Options(Map.of()), zone, warning -> {}, true);
    }

    /** The header, after the byte order mark that a spreadsheet needs to see UTF-8. */
    public ByteBuilder opening() {
        ByteBuilder out = new ByteBuilder().append(isForSpreadsheet ? "\uFEFF" : "");
        for (int column = 0; hasHeader && column < schema.size(); column++) {
            int start = out.length();
            protect(out.append(schema.field(column).name()), start, true);
            out.append(column == schema.size() - 1 ? '\n' : delimiter);
        }
        return out;
    }

    void print(Batch batch, ByteBuilder out) {
        print(IntStream.range(0, schema.size()).mapToObj(batch::column).toArray(Vector[]::new), batch.size(), out);
    }

    /** Appends a line for each of the first {@code count} rows. */
    public void print(Vector[] columns, int count, ByteBuilder out) {
        for (int row = 0; row < count; row++) {
            int rowStart = out.length();
            for (int column = 0; column < columns.length; column++) {
                int start = out.length();
                if (columns[column].isNull(row)) {
                    out.append(nullText, 0, nullText.length);
                } else {
                    formatters.get(column).format(columns[column], row, out);
                    protect(out, start, columns[column] instanceof BytesVector);
                }
                out.append(column == columns.length - 1 ? '\n' : delimiter);
            }
            if (!isMinimal && out.length() - rowStart == columns.length && columns.length > 1) {
                markEmptyRow(out, rowStart);
            }
        }
    }

    /** A row of only delimiters would be passed over, so one of its NULLs is written as a pair of quotes. */
    private void markEmptyRow(ByteBuilder out, int rowStart) {
        if (typedColumn < 0) {
            warnings.accept(
                    "A row of only NULLs in text columns was written as bare delimiters. Read it back with the option keep_empty_rows");
            return;
        }
        out.truncate(rowStart + typedColumn);
        out.append(quote).append(quote);
        for (int column = typedColumn; column < schema.size(); column++) {
            out.append(column == schema.size() - 1 ? '\n' : delimiter);
        }
    }

    /** Quotes the value that was appended from {@code start} on, if it needs it. */
    private void protect(ByteBuilder out, int start, boolean isText) {
        byte[] data = out.bytes();
        int end = out.length();
        boolean isFormula = isForSpreadsheet && isText && start < end && FORMULA_STARTS.indexOf(data[start]) >= 0;
        boolean isQuoted = isFormula
                || start == end
                || data[start] == ' '
                || (!isMinimal && data[start] == '\'')
                || data[end - 1] == ' '
                || (isMinimal && hasWhiteSpaceAtAnEnd(data, start, end))
                || Arrays.equals(data, start, end, nullText, 0, nullText.length);
        for (int at = start; at < end; at++) {
            isQuoted |= needsQuotes[data[at] & 0xFF];
        }
        if (!isQuoted) {
            return;
        }
        cell.clear();
        if (isFormula) {
            cell.append('\'');
        }
        cell.append(data, start, end - start);
        out.truncate(start);
        out.append(quote);
        for (int at = 0; at < cell.length(); at++) {
            if (cell.bytes()[at] == quote) {
                out.append(quote);
            }
            out.append(cell.bytes()[at]);
        }
        out.append(quote);
    }

    private static boolean hasWhiteSpaceAtAnEnd(byte[] data, int start, int end) {
        return Character.isWhitespace(Utf8.codePointAt(data, start))
                || Character.isWhitespace(Utf8.codePointAt(data, Utf8.backward(data, start, end, 1)));
    }
}
