package io.firepanda.internal.io.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.io.text.Block;
import io.firepanda.internal.io.text.Survey;
import io.firepanda.internal.io.text.TextFile;
import java.io.IOException;
import java.util.function.LongConsumer;

/** How a file's records follow one another. */
enum Framing implements Survey.Cutter {
    /** One value after another, usually one on a line. */
    SEQUENCE {
        /** No string holds a line end, and within a value one always touches some punctuation that joins. */
        @Override
        public int wholeRecords(byte[] data, int length) {
            int following = ',';
            boolean hasLineEnd = false;
            for (int at = length - 1; at >= 0; at--) {
                if (TextCursor.isSpace(data[at])) {
                    hasLineEnd |= data[at] == '\n' || data[at] == '\r';
                } else if (hasLineEnd && ",:[{".indexOf(data[at]) < 0 && ",:]}".indexOf(following) < 0) {
                    return at + 1;
                } else {
                    following = data[at];
                    hasLineEnd = false;
                }
            }
            return 0;
        }
    },

    /** One value on each line, where a broken line is no error. */
    LINES {
        @Override
        public int wholeRecords(byte[] data, int length) {
            int end = length;
            while (end > 0 && data[end - 1] != '\n') {
                end--;
            }
            return end;
        }
    },
    /** The elements of one array. A block begins with its bracket or one of its commas. */
    ARRAY {
        @Override
        public int wholeRecords(byte[] data, int length) {
            int whole = 0;
            int depth = 1;
            for (int at = 1; at < length && depth > 0; at++) {
                switch (data[at]) {
                    case '"' -> at = closingQuote(data, at, length);
                    case '[', '{' -> depth++;
                    case ']', '}' -> depth--;
                    case ',' -> whole = depth == 1 ? at : whole;
                    default -> {}
                }
            }
            return whole;
        }
    };

    private static final int MAX_DEPTH = 100;

    static final JsonFactory PARSERS = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(Block.MAX_BYTES)
                    .build())
            .build();

    /** The position of the quote that closes the string that opens at a position; {@code end} or more if none does. */
    static int closingQuote(byte[] data, int opening, int end) {
        int at = opening + 1;
        while (at < end && data[at] != '"') {
            at += data[at] == '\\' ? 2 : 1;
        }
        return at;
    }

    /** A parser before a block's first record. A block of an array is made an array of its own.
     *
     * @param onBroken is told the offset of each line that has been emptied
     */
    JsonParser open(byte[] data, Block block, LongConsumer onBroken) throws IOException {
        if (this == LINES) {
            BrokenLines.empty(data, block, onBroken);
        }
        if (this != ARRAY) {
            return PARSERS.createParser(data, 0, block.length());
        }
        data[0] = '[';
        data[block.length()] = ']';
        JsonParser parser = PARSERS.createParser(data, 0, block.length() + (block.isLast() ? 0 : 1));
        parser.nextToken();
        return parser;
    }

    /** Moves to the first token of the next record, if there is one. */
    static boolean nextRecord(JsonParser parser) throws IOException {
        JsonToken token = parser.nextToken();
        if (token == JsonToken.END_ARRAY && parser.nextToken() != null) {
            throw new JsonParseException(
                    parser, "more follows the array. For an array on each line, give format = 'newline_delimited'");
        }
        return token != null && token != JsonToken.END_ARRAY;
    }

    /** The error for where a parser stopped. */
    static DataException error(TextFile text, Block block, JsonParser parser, JsonProcessingException cause) {
        JsonLocation location = cause.getLocation() == null ? parser.currentLocation() : cause.getLocation();
        // Jackson's asides speak of its own settings, and of lines within the block.
        String reason = String.valueOf(cause.getOriginalMessage())
                .replaceFirst(
                        "(?s)( \\((start marker|for \\w+ starting).*|, from `.*(?=\\))|: enable `.*| \\(not recognized as one.*)",
                        "");
        return text.errorAt(block.offset() + Math.max(0, Math.min(location.getByteOffset(), block.length())), reason);
    }
}
