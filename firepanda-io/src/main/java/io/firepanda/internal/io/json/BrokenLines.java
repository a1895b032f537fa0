package io.firepanda.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.firepanda.internal.io.text.Block;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongConsumer;

/** Finds the lines of JSON Lines that do not parse. */
final class BrokenLines {
    private BrokenLines() {}

    /**
     * Whether the first line from a position on is a whole value, or is longer than the text, as no indented value's
     * is.
     */
    static boolean isLineOfItsOwn(byte[] head, int start) throws IOException {
        int end = lineEnd(head, start, head.length);
        return end == head.length
                || parses(head, start, end)
                || (end + 2 < head.length
                        && head[end + 1] == '{'
                        && parses(head, end, lineEnd(head, end + 1, head.length)));
    }

    /**
     * Overwrites each broken line with an object of no keys, which is a row of NULLs as in DuckDB, or with blanks if
     * it has no room for one.
     */
    static void empty(byte[] data, Block block, LongConsumer onBroken) throws IOException {
        for (int start = 0, end; start < block.length(); start = end + 1) {
            end = lineEnd(data, start, block.length());
            if (!parses(data, start, end)) {
                onBroken.accept(block.offset() + start);
                Arrays.fill(data, start, end, (byte) ' ');
                if (end - start > 1) {
                    data[start] = '{';
                    data[start + 1] = '}';
                }
            }
        }
    }

    private static int lineEnd(byte[] data, int start, int limit) {
        int at = start;
        while (at < limit && data[at] != '\n') {
            at++;
        }
        return at;
    }

    private static boolean parses(byte[] data, int start, int end) throws IOException {
        try (JsonParser parser = Framing.PARSERS.createParser(data, start, end - start)) {
            parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
            while (parser.nextToken() != null) {
                parser.finishToken();
            }
            return true;
        } catch (JsonProcessingException broken) {
            return false;
        }
    }
}
