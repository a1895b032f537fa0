package io.firepanda.internal.io.csv;

import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.io.text.Block;
import io.firepanda.internal.io.text.Columns;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts text into records and fields, in place: a field is a start and a length. It serves one thread. */
final class Tokenizer {
    /** The length of a field that is NULL. */
    static final int NULL = -1;

    private static final long CONTROL_LIMITS = ByteWords.ONES * ('\r' + 1);

    private final Dialect dialect;
    private final byte delimiter;
    private final int quote;
    private final boolean trims;
    private final boolean isSimple;
    private final byte[][] nullTexts;

    /** The length of a field that has nothing in it. */
    private final int emptyLength;

    private byte[] data = new byte[0];
    private int position;
    private int end;

    /** A start and a length for each field that is kept, record after record. */
    private int[] fields = new int[2 * Long.SIZE];

    private int recordStart;
    private int recordEnd;

    /** Where the line after the last record starts. */
    private int lineEnd;

    private boolean hasQuotes;

    /** Whether the last field, which has no quotes, has an escaped delimiter. */
    private boolean isEscaped;

    private int firstSlot;
    private int count;
    private @Nullable String fault;

    /** Unquoted fields that equal one of {@code nullTexts} are NULL. */
    Tokenizer(Dialect dialect, List<String> nullTexts) {
        this.dialect = dialect;
        this.delimiter = dialect.delimiter();
        this.quote = dialect.quote();
        this.trims = dialect.trims();
        this.isSimple = dialect.isSimple();
        this.nullTexts = nullTexts.stream()
                .filter(text -> !text.isEmpty())
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
        this.emptyLength = nullTexts.contains("") ? NULL : 0;
    }

    /** See {@link Dialect#wholeRecords}, for any dialect. */
    static int wholeRecords(Dialect dialect, byte[] data, int end) {
        Tokenizer records = new Tokenizer(dialect, List.of());
        byte[] padding = Arrays.copyOfRange(data, end, end + 2);
        int whole = 0;
        for (records.reset(data, 0, end); !records.atEnd(); ) {
            records.read(0);
            whole = records.lineEnd <= end ? records.lineEnd : whole;
        }
        System.arraycopy(padding, 0, data, end, padding.length);
        return whole;
    }

    /** Moves to some text, which has {@link Block#PADDING} after its end. */
    void reset(byte[] text, int start, int textEnd) {
        data = text;
        position = start;
        end = textEnd;
        data[end] = '\n';
        skipComments();
    }

    private void skipComments() {
        while (!isSimple && position < end && data[skipSpaces(position)] == dialect.comment()) {
            position = nextLine(position);
        }
    }

    /** Where the line after the one with a position starts. */
    private int nextLine(int from) {
        int at = from;
        while (!Dialect.isLineEnd(data[at])) {
            at++;
        }
        return at + (data[at] == '\r' && at + 1 < end && data[at + 1] == '\n' ? 2 : 1);
    }

    byte[] data() {
        return data;
    }

    int[] fields() {
        return fields;
    }

    boolean atEnd() {
        return position >= end;
    }

    /** Where the next record starts. */
    int position() {
        return Math.min(position, end);
    }

    int recordStart() {
        return recordStart;
    }

    int recordEnd() {
        return recordEnd;
    }

    /** What is wrong with the quotes of the last record, or null. */
    @Nullable
    String fault() {
        return fault;
    }

    /** Whether the last record ran to the end of the text in search of a closing quote. */
    boolean isUnclosed() {
        return position > end + 1;
    }

    /**
     * Reads a record's fields into {@link #fields} from {@code slot} on, and gives their number. Those after the first
     * {@link Columns#MAX_COUNT} all share one place. Quoted ones still need {@link #unquote}.
     */
    int read(int slot) {
        byte[] text = data;
        long delimiters = ByteWords.ONES * delimiter;
        int at = position;
        int found = 0;
        recordStart = at;
        hasQuotes = false;
        fault = null;
        for (int next = slot; ; next += found > Columns.MAX_COUNT ? 0 : 2) {
            reserve(next + 2);
            int start = at;
            if (trims || !isSimple || text[at] == quote) {
                at = readUnusual(at, next);
            } else {
                at = fieldEnd(text, at, delimiters);
                fields[next] = start;
                fields[next + 1] = at == start ? emptyLength : at - start;
            }
            found++;
            if (text[at] != delimiter) {
                break;
            }
            at += isSimple ? 1 : dialect.separator().length();
        }
        recordEnd = Math.min(at, end);
        lineEnd = nextLine(at);
        position = lineEnd;
        skipComments();
        firstSlot = slot;
        count = Math.min(found, Columns.MAX_COUNT + 1);
        if (nullTexts.length > 0) {
            markNulls();
        }
        return found;
    }

    /** Makes room in {@link #fields} up to a slot. */
    void reserve(int endSlot) {
        if (endSlot > fields.length) {
            fields = Arrays.copyOf(fields, 2 * endSlot);
        }
    }

    /** Looks at eight bytes at a time for the delimiter or a low control character, which the line ends are. */
    private int fieldEnd(byte[] text, int start, long delimiters) {
        int at = start;
        while (true) {
            long word = ByteWords.get(text, at);
            long other = word ^ delimiters;
            long hits = ((other - ByteWords.ONES) | (word - CONTROL_LIMITS)) & ~word & ByteWords.HIGH_BITS;
            if (hits == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(hits) >>> 3;
            if (text[at] == delimiter || Dialect.isLineEnd(text[at])) {
                return at;
            }
            at++;
        }
    }

    /** Reads a field with quotes or spaces around it, and gives its end. The start of a quoted one is stored inverted. */
    private int readUnusual(int from, int slot) {
        int start = from;
        while (trims && data[start] == ' ') {
            start++;
        }
        if (data[start] != quote) {
            isEscaped = false;
            int fieldEnd = anyFieldEnd(start);
            int last = fieldEnd;
            while ((trims || data[fieldEnd] == dialect.comment()) && last > start && data[last - 1] == ' ') {
                last--;
            }
            hasQuotes |= isEscaped;
            fields[slot] = isEscaped ? ~start : start;
            fields[slot + 1] = last == start ? emptyLength : last - start;
            return fieldEnd;
        }
        int closing = dialect.closingQuote(data, start + 1, end);
        hasQuotes = true;
        fields[slot] = ~(start + 1);
        fields[slot + 1] = closing - start - 1;
        if (closing == end) {
            fault = "a quote is never closed";
            data[end + 1] = '\n';
            return end + 1;
        }
        int after = skipSpaces(closing + 1);
        if (endsField(after)) {
            return after;
        }
        fault = "a quoted field goes on after its closing quote";
        return anyFieldEnd(after);
    }

    private boolean endsField(int at) {
        return Dialect.isLineEnd(data[at]) || dialect.isDelimiter(data, at) || data[at] == dialect.comment();
    }

    /** The end of a field without quotes, in any dialect. */
    private int anyFieldEnd(int start) {
        if (isSimple) {
            return fieldEnd(data, start, ByteWords.ONES * delimiter);
        }
        int at = start;
        for (; !endsField(at); at++) {
            if (data[at] == dialect.escape()
                    && dialect.escape() != quote
                    && at + 1 < end
                    && (data[at + 1] == delimiter || data[at + 1] == dialect.escape())) {
                isEscaped |= data[++at] == delimiter;
            }
        }
        return at;
    }

    private int skipSpaces(int start) {
        int at = start;
        while (data[at] == ' ' && !dialect.isDelimiter(data, at)) {
            at++;
        }
        return at;
    }

    private void markNulls() {
        for (int slot = firstSlot; slot < firstSlot + 2 * count; slot += 2) {
            int start = fields[slot];
            for (byte[] text : nullTexts) {
                if (start >= 0
                        && fields[slot + 1] == text.length
                        && Arrays.equals(data, start, start + text.length, text, 0, text.length)) {
                    fields[slot + 1] = NULL;
                }
            }
        }
    }

    /** Whether the last record holds nothing but delimiters and spaces from its field number {@code first} on. */
    boolean isBlankFrom(int first) {
        for (int slot = firstSlot + 2 * first; slot < firstSlot + 2 * count; slot += 2) {
            if (fields[slot] < 0 || !endsField(skipSpaces(fields[slot]))) {
                return false;
            }
        }
        return true;
    }

    /** Whether the last record has several lines, each of which would have so many fields if quotes were data. */
    boolean couldBeRowsOf(int width) {
        int delimiters = 0;
        int lines = 1;
        for (int at = recordStart; hasQuotes && width > 1 && at < recordEnd; at++) {
            if (data[at] == '\n') {
                if (delimiters != lines++ * (width - 1)) {
                    return false;
                }
            } else if (data[at] == delimiter && dialect.isDelimiter(data, at)) {
                delimiters++;
                at += dialect.separator().length() - 1;
            }
        }
        return lines > 1 && delimiters == lines * (width - 1);
    }

    /** Drops the escapes from the last record's quoted fields, which overwrites its text. */
    void unquote() {
        for (int slot = firstSlot; hasQuotes && slot < firstSlot + 2 * count; slot += 2) {
            if (fields[slot] < 0) {
                fields[slot] = ~fields[slot];
                fields[slot + 1] = unescape(fields[slot], fields[slot] + fields[slot + 1]);
            }
        }
    }

    private int unescape(int start, int fieldEnd) {
        int escape = dialect.escape();
        int to = start;
        while (to < fieldEnd && data[to] != escape) {
            to++;
        }
        for (int at = to; at < fieldEnd; at++) {
            if (data[at] == escape
                    && at + 1 < fieldEnd
                    && (data[at + 1] == quote || data[at + 1] == escape || data[at + 1] == delimiter)) {
                at++;
            }
            data[to++] = data[at];
        }
        return to - start;
    }
}
