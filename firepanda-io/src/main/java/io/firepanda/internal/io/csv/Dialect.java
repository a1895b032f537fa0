package io.firepanda.internal.io.csv;

import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.io.text.Survey;

/**
 * How text is cut into fields. A quote opens only at the start of a field, and is data anywhere else.
 *
 * @param separator the delimiter's UTF-8, with a character for each byte
 * @param quote {@link #NO_QUOTE} if fields are never quoted
 * @param escape what makes a quote within quotes data: usually another quote. Any other also makes data of a delimiter
 *
 * @param comment outside quotes, makes the rest of a line no data; or {@link #NO_QUOTE}
 * @param trims whether the spaces around a field are dropped. Where a space is the delimiter, a run of them is one
 */
record Dialect(String separator, int quote, int escape, int comment, boolean trims) implements Survey.Cutter {
    /** Equals no byte. */
    static final int NO_QUOTE = 256;

    static boolean isLineEnd(int letter) {
        return letter == '\n' || letter == '\r';
    }

    /** The delimiter's first byte. */
    byte delimiter() {
        return (byte) separator.charAt(0);
    }

    /**
     * Whether one ASCII byte or a line end is sure to end a field without quotes, which can be searched for a word at
     * a time.
     */
    boolean isSimple() {
        return separator.length() == 1 && escape == quote && comment == NO_QUOTE;
    }

    /** Whether the delimiter is at a position, in text that ends in a line feed. */
    boolean isDelimiter(byte[] data, int at) {
        for (int index = 0; index < separator.length(); index++) {
            if (data[at + index] != (byte) separator.charAt(index)) {
                return false;
            }
        }
        return true;
    }

    Dialect quotedBy(int otherQuote, int otherEscape) {
        return new Dialect(separator, otherQuote, otherEscape, comment, trims);
    }

    /** The position of the quote that closes a field whose content starts at {@code start}; {@code end} if there is none. */
    int closingQuote(byte[] data, int start, int end) {
        int at = start;
        if (escape != quote) {
            while (at < end && data[at] != quote) {
                at += data[at] == escape ? 2 : 1;
            }
            return Math.min(at, end);
        }
        for (at = nextQuote(data, at, end); at + 1 < end && data[at + 1] == quote; ) {
            at = nextQuote(data, at + 2, end);
        }
        return at;
    }

    private int nextQuote(byte[] data, int start, int end) {
        long quotes = ByteWords.ONES * quote;
        for (int at = start; at < end; at += Long.BYTES) {
            long other = ByteWords.get(data, at) ^ quotes;
            long hits = (other - ByteWords.ONES) & ~other & ByteWords.HIGH_BITS;
            if (hits != 0) {
                return Math.min(at + (Long.numberOfTrailingZeros(hits) >>> 3), end);
            }
        }
        return end;
    }

    /** Hops from one quoted field to the next, and keeps the last line end between them. */
    @Override
    public int wholeRecords(byte[] data, int length) {
        // A line feed may follow a carriage return in the last byte.
        int end = data[length - 1] == '\r' ? length - 1 : length;
        int whole = 0;
        if (!isSimple()) {
            return Tokenizer.wholeRecords(this, data, end);
        }
        for (int at = 0; at < end; ) {
            int found = quote == NO_QUOTE ? end : nextQuote(data, at, end);
            for (int back = found; back > at; back--) {
                if (isLineEnd(data[back - 1])) {
                    whole = back;
                    break;
                }
            }
            at = (found < end && startsField(data, found) ? closingQuote(data, found + 1, end) : found) + 1;
        }
        return whole;
    }

    private boolean startsField(byte[] data, int position) {
        int at = position;
        while (trims && at > 0 && data[at - 1] == ' ') {
            at--;
        }
        return at == 0
                || data[at - 1] == delimiter()
                || (at < position && delimiter() == ' ')
                || isLineEnd(data[at - 1]);
    }
}
