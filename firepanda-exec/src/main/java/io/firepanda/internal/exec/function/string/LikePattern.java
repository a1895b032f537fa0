package io.firepanda.internal.exec.function.string;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.text.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A LIKE pattern, cut into segments at each {@code %}. The first is matched at the start, the last at the end, and each
 * other as early as it can be. A segment has a fixed number of characters, so that never needs to backtrack.
 */
final class LikePattern {
    static final int NO_ESCAPE = -1;

    /** Stands for {@code _} in a segment: UTF-8 never holds this byte. */
    private static final byte ANY_CHARACTER = (byte) 0xFF;

    private final Checkpoint checkpoint = new Checkpoint();

    /** The segments, end to end, without their escapes. */
    private byte[] bytes = new byte[0];

    private Segment[] segments = new Segment[0];
    private int last;

    /** Becomes the pattern in a range of UTF-8. It reuses its buffers, so that each row may have a pattern of its own. */
    LikePattern reset(byte[] pattern, int start, int end, int escape) {
        bytes = bytes.length < end - start ? new byte[end - start] : bytes;
        last = -1;
        int from = 0;
        int length = 0;
        boolean isLiteral = true;
        for (int at = start; at < end; at++) {
            int letter = pattern[at] & 0xFF;
            if (letter == escape) {
                if (++at == end) {
                    throw new DataException("The LIKE pattern '"
                            + new String(pattern, start, end - start, StandardCharsets.UTF_8)
                            + "' ends with its escape character");
                }
                bytes[length++] = pattern[at];
            } else if (letter == '%') {
                addSegment(from, length, isLiteral);
                from = length;
                isLiteral = true;
            } else {
                bytes[length++] = letter == '_' ? ANY_CHARACTER : pattern[at];
                isLiteral &= letter != '_';
            }
        }
        addSegment(from, length, isLiteral);
        return this;
    }

    private void addSegment(int from, int to, boolean isLiteral) {
        if (++last == segments.length) {
            segments = Arrays.copyOf(segments, 2 * last + 3);
            for (int index = last; index < segments.length; index++) {
                segments[index] = new Segment();
            }
        }
        segments[last].reset(from, to, isLiteral);
    }

    /** The text that every match contains, if matching would begin by searching for it. */
    @Nullable
    Needle firstSearch() {
        return last > 1 && segments[0].length == 0 && segments[1].isLiteral ? segments[1].needle : null;
    }

    boolean matches(byte[] data, int start, int end) {
        int at = segments[0].matchAt(data, start, end);
        if (last == 0) {
            return at == end;
        }
        for (int index = 1; index < last && at >= 0; index++) {
            at = segments[index].find(data, at, end);
        }
        return at >= 0 && segments[last].endsAt(data, at, end);
    }

    /** Its methods give the position after a match, or -1. */
    private final class Segment {
        private final Needle needle = new Needle();
        private int offset;
        private int length;
        private boolean isLiteral;

        /** Counted only where there is a wildcard. */
        private int characters;

        void reset(int from, int to, boolean literal) {
            offset = from;
            length = to - from;
            isLiteral = literal;
            characters = literal ? 0 : Utf8.codePointCount(bytes, from, to);
            needle.reset(bytes, offset, length);
        }

        int matchAt(byte[] data, int start, int end) {
            int at = start;
            for (int index = offset; index < offset + length; index++) {
                byte wanted = bytes[index];
                if (at >= end || (wanted != data[at] && wanted != ANY_CHARACTER)) {
                    return -1;
                }
                at += wanted == ANY_CHARACTER ? Utf8.width(data[at]) : 1;
            }
            return at;
        }

        int find(byte[] data, int start, int end) {
            if (isLiteral) {
                int found = needle.find(data, start, end);
                return found < 0 ? -1 : found + length;
            }
            int after = -1;
            for (int at = start; at < end && after < 0; at += Utf8.width(data[at])) {
                checkpoint.spend(length);
                after = matchAt(data, at, end);
            }
            return after;
        }

        boolean endsAt(byte[] data, int start, int end) {
            return isLiteral
                    ? end - start >= length && needle.isAt(data, end - length)
                    : matchAt(data, Utf8.backward(data, start, end, characters), end) == end;
        }
    }
}
