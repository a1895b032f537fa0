package io.firepanda.internal.exec.function.string;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.ByteBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A LIKE pattern, cut into segments at each {@code %}. The first is matched at the start, the last at the end, and each
 * other as early as it can be. A segment has a fixed number of characters, so that never needs to backtrack.
 */
final class LikePattern {
    static final int NO_ESCAPE = -1;

    /** Stands for {@code _} in a segment: UTF-8 never holds this byte. */
    private static final byte ANY_CHARACTER = (byte) 0xFF;

    private final Segment[] segments;

    LikePattern(String pattern, int escape) {
        List<Segment> parts = new ArrayList<>();
        ByteBuilder part = new ByteBuilder();
        boolean isEscaped = false;
        for (int at = 0; at < pattern.length(); at = pattern.offsetByCodePoints(at, 1)) {
            int letter = pattern.codePointAt(at);
            if (isEscaped || (letter != escape && letter != '%' && letter != '_')) {
                Utf8.append(letter, part);
                isEscaped = false;
            } else if (letter == escape) {
                isEscaped = true;
            } else if (letter == '%') {
                parts.add(new Segment(part));
                part.clear();
            } else {
                part.append(ANY_CHARACTER);
            }
        }
        if (isEscaped) {
            throw new DataException("The LIKE pattern '" + pattern + "' ends with its escape character");
        }
        parts.add(new Segment(part));
        segments = parts.toArray(new Segment[0]);
    }

    /** The text that every match contains, if matching would begin by searching for it. */
    @Nullable
    Needle firstSearch() {
        return segments.length > 2 && segments[0].bytes.length == 0 && segments[1].isLiteral
                ? segments[1].needle
                : null;
    }

    boolean matches(byte[] data, int start, int end) {
        int at = segments[0].matchAt(data, start, end);
        int last = segments.length - 1;
        if (last == 0) {
            return at == end;
        }
        for (int index = 1; index < last && at >= 0; index++) {
            at = segments[index].find(data, at, end);
        }
        return at >= 0 && segments[last].endsAt(data, at, end);
    }

    /** Its methods give the position after a match, or -1. */
    private static final class Segment {
        private final byte[] bytes;
        private final Needle needle;
        private final boolean isLiteral;
        private final int characters;
        private final Checkpoint checkpoint = new Checkpoint();

        Segment(ByteBuilder part) {
            bytes = Arrays.copyOf(part.bytes(), part.length());
            needle = new Needle(bytes);
            isLiteral = isLiteral(bytes);
            characters = Utf8.codePointCount(bytes, 0, bytes.length);
        }

        private static boolean isLiteral(byte[] bytes) {
            for (byte letter : bytes) {
                if (letter == ANY_CHARACTER) {
                    return false;
                }
            }
            return true;
        }

        int matchAt(byte[] data, int start, int end) {
            int at = start;
            for (byte wanted : bytes) {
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
                return found < 0 ? -1 : found + bytes.length;
            }
            int after = -1;
            for (int at = start; at < end && after < 0; at += Utf8.width(data[at])) {
                checkpoint.spend(bytes.length);
                after = matchAt(data, at, end);
            }
            return after;
        }

        boolean endsAt(byte[] data, int start, int end) {
            return isLiteral
                    ? end - start >= bytes.length && needle.isAt(data, end - bytes.length)
                    : matchAt(data, Utf8.backward(data, start, end, characters), end) == end;
        }
    }
}
