package io.firepanda.internal.core.json;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * An index of the values in some JSON text, made in the one pass that checks it. Nothing is copied or decoded. Values and
 * keys are numbered from 0 in the order of the text, so a container's first member follows it, and a value its key.
 *
 * <p>As in DuckDB, a trailing comma is allowed, and so are NaN and Infinity. One document serves one thread, text after text.
 */
public final class JsonDocument {
    public static final int MAX_DEPTH = 500;

    /** Stands for a value that is not there. */
    public static final int ABSENT = -1;

    /** What a value is. */
    public enum Kind {
        NULL,
        FALSE,
        TRUE,
        INTEGER,
        REAL,
        STRING,
        ARRAY,
        OBJECT
    }

    private static final Kind[] KINDS = Kind.values();
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final int FAILED = -1;

    // A value's fields lie together: its kind, where its text starts, where that ends or else how many members it has,
    // and the next value that is not inside it.
    private static final int KIND = 0;
    private static final int START = 1;
    private static final int END = 2;
    private static final int NEXT = 3;
    private static final int FIELDS = 4;

    /** Marks the kind of a string that has a backslash. */
    private static final int ESCAPED = 1 << 4;

    private final ByteBuilder decoded = new ByteBuilder();
    private int[] index = new int[0];
    private int count;
    private byte[] data = new byte[0];
    private int end;
    private int failure;

    /** Indexes some text, or raises. The text must stay as it is while the index is used. */
    public JsonDocument parse(byte[] text, int start, int length) {
        if (!tryParse(text, start, length)) {
            int from = Math.max(start, failure - 20);
            throw new DataException("Malformed JSON at byte " + (failure - start) + ", in '"
                    + new String(text, from, Math.min(60, end - from), StandardCharsets.UTF_8) + "'");
        }
        return this;
    }

    /** False if the text is not JSON. It raises for text that is nested too deeply. */
    public boolean tryParse(byte[] text, int start, int length) {
        data = text;
        end = start + length;
        count = 0;
        int after = value(skipSpaces(start), 0);
        return after != FAILED && (skipSpaces(after) == end || fail(after) != FAILED);
    }

    private int fail(int at) {
        failure = Math.min(at, end);
        return FAILED;
    }

    private int peek(int at) {
        return at < end ? data[at] : 0;
    }

    private int skipSpaces(int from) {
        int at = from;
        while (at < end
                && data[at] <= ' '
                && (data[at] == ' ' || data[at] == '\n' || data[at] == '\t' || data[at] == '\r')) {
            at++;
        }
        return at;
    }

    private int add(int kind, int start, int stop) {
        int at = count * FIELDS;
        if (at + FIELDS > index.length) {
            index = Vector.grown(index, Math.addExact(at, FIELDS));
        }
        index[at + KIND] = kind;
        index[at + START] = start;
        index[at + END] = stop;
        index[at + NEXT] = ++count;
        return stop;
    }

    /** Each of these steps gives where the text goes on. */
    private int value(int at, int depth) {
        return switch (peek(at)) {
            case '"' -> string(at);
            case '{' -> container(at, depth, Kind.OBJECT, '}');
            case '[' -> container(at, depth, Kind.ARRAY, ']');
            case 't' -> word(at, "true", Kind.TRUE);
            case 'f' -> word(at, "false", Kind.FALSE);
            default -> peek(at) == 'n' && peek(at + 1) == 'u' ? word(at, "null", Kind.NULL) : number(at);
        };
    }

    private int container(int start, int depth, Kind kind, int closer) {
        if (depth == MAX_DEPTH) {
            throw new LimitExceededException("JSON cannot be nested more than " + MAX_DEPTH + " levels deep");
        }
        int own = count * FIELDS;
        add(kind.ordinal(), start, 0);
        int members = 0;
        int at = skipSpaces(start + 1);
        for (; peek(at) != closer; members++) {
            if (kind == Kind.OBJECT) {
                at = peek(at) == '"' ? string(at) : fail(at);
                at = at == FAILED ? at : skipSpaces(at);
                if (at == FAILED || peek(at) != ':') {
                    return at == FAILED ? at : fail(at);
                }
                at = skipSpaces(at + 1);
            }
            at = value(at, depth + 1);
            if (at == FAILED) {
                return at;
            }
            at = skipSpaces(at);
            if (peek(at) == ',') {
                at = skipSpaces(at + 1);
            } else if (peek(at) != closer) {
                return fail(at);
            }
        }
        index[own + END] = members;
        index[own + NEXT] = count;
        return at + 1;
    }

    private int word(int start, String word, Kind kind) {
        for (int letter = 1; letter < word.length(); letter++) {
            if (peek(start + letter) != word.charAt(letter)) {
                return fail(start);
            }
        }
        return add(kind.ordinal(), start, start + word.length());
    }

    private int string(int quote) {
        int kind = Kind.STRING.ordinal();
        for (int at = plainUntil(quote + 1); at < end; at = plainUntil(at)) {
            if (data[at] == '"') {
                return add(kind, quote + 1, at) + 1;
            }
            int length = data[at] == '\\' ? JsonText.escapeLength(data, at, end) : 0;
            if (length == 0) {
                return fail(at);
            }
            at += length;
            kind |= ESCAPED;
        }
        return fail(end);
    }

    /**
     * Finds the next quote, backslash or control character, eight bytes at a time. It may lie past the end of the
     * text.
     */
    private int plainUntil(int from) {
        int at = from;
        for (; at < end && at <= data.length - Long.BYTES; at += Long.BYTES) {
            long word = (long) WORDS.get(data, at);
            long found =
                    ((word ^ ONES * '"') - ONES | (word ^ ONES * '\\') - ONES | word - ONES * ' ') & ~word & ONES << 7;
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >> 3);
            }
        }
        while (at < end && data[at] != '"' && data[at] != '\\' && (data[at] & 0xFF) >= ' ') {
            at++;
        }
        return at;
    }

    private int number(int start) {
        int first = peek(start) == '-' ? start + 1 : start;
        int whole = digits(first);
        if (whole == first) {
            return notFinite(start, first);
        } else if (data[first] == '0' && whole > first + 1) {
            return fail(first);
        }
        int at = peek(whole) == '.' ? digits(whole + 1) : whole;
        if (at == whole + 1) {
            return fail(at);
        }
        if ((peek(at) | ' ') == 'e') {
            int exponent = peek(at + 1) == '-' || peek(at + 1) == '+' ? at + 2 : at + 1;
            at = digits(exponent);
            if (at == exponent) {
                return fail(at);
            }
        }
        return add((at == whole ? Kind.INTEGER : Kind.REAL).ordinal(), start, at);
    }

    private int digits(int from) {
        int at = from;
        while (at < end && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at;
    }

    private int notFinite(int start, int first) {
        for (String name : List.of("infinity", "inf", "nan")) {
            if (name.length() <= end - first
                    && new String(data, first, name.length(), StandardCharsets.ISO_8859_1).equalsIgnoreCase(name)) {
                return add(Kind.REAL.ordinal(), start, first + name.length());
            }
        }
        return fail(start);
    }

    public byte[] data() {
        return data;
    }

    public Kind kind(int value) {
        return KINDS[index[value * FIELDS + KIND] & ~ESCAPED];
    }

    public boolean isContainer(int value) {
        return kind(value) == Kind.ARRAY || kind(value) == Kind.OBJECT;
    }

    /** Where a scalar's text starts in {@link #data}; for a string, after its quote. */
    public int start(int value) {
        return index[value * FIELDS + START];
    }

    /** The bytes of a scalar as it is written, without a string's quotes. */
    public int length(int value) {
        return index[value * FIELDS + END] - start(value);
    }

    /** How many elements or keys a container has; 0 for a scalar. */
    public int size(int value) {
        return isContainer(value) ? index[value * FIELDS + END] : 0;
    }

    /** The number after those of a value and of all that is inside it. */
    public int next(int value) {
        return index[value * FIELDS + NEXT];
    }

    /**
     * The first element of an array, or the value of an object's first key. It is past {@code next(container)} or
     * equal to it if there is none.
     */
    public int firstMember(int container) {
        return container + (kind(container) == Kind.OBJECT ? 2 : 1);
    }

    /**
     * The member after another, as for {@link #firstMember}. An object's member has its key at the number before it.
     */
    public int nextMember(int container, int member) {
        return next(member) + (kind(container) == Kind.OBJECT ? 1 : 0);
    }

    public void forEachMember(int container, IntConsumer action) {
        for (int member = firstMember(container); member < next(container); member = nextMember(container, member)) {
            action.accept(member);
        }
    }

    /** The value of the first such key of an object, or {@link #ABSENT}. */
    public int member(int object, byte[] key) {
        return memberFrom(object, object + 1, key);
    }

    /** As {@link #member}, from one of its keys on. */
    public int memberFrom(int object, int firstKey, byte[] key) {
        int stop = kind(object) == Kind.OBJECT ? next(object) : 0;
        for (int name = firstKey; name < stop; name = next(name + 1)) {
            if (isEscaped(name)
                    ? hasText(name, key)
                    : length(name) == key.length
                            && Arrays.equals(data, start(name), start(name) + key.length, key, 0, key.length)) {
                return name + 1;
            }
        }
        return ABSENT;
    }

    /** An array's element at a position from 0, or {@link #ABSENT}. */
    public int element(int array, long position) {
        if (kind(array) != Kind.ARRAY || position < 0 || position >= size(array)) {
            return ABSENT;
        }
        int element = array + 1;
        for (long left = position; left > 0; left--) {
            element = next(element);
        }
        return element;
    }

    private boolean hasText(int string, byte[] text) {
        decoded.clear();
        appendText(string, decoded);
        return Arrays.equals(decoded.bytes(), 0, decoded.length(), text, 0, text.length);
    }

    public boolean isEscaped(int string) {
        return (index[string * FIELDS + KIND] & ESCAPED) != 0;
    }

    /** A string's content. */
    public byte[] text(int string) {
        decoded.clear();
        appendText(string, decoded);
        return Arrays.copyOf(decoded.bytes(), decoded.length());
    }

    /** Appends a string's content, or any other value's JSON. */
    public void appendText(int value, ByteBuilder out) {
        if (kind(value) != Kind.STRING) {
            JsonText.write(this, value, out);
        } else if (isEscaped(value)) {
            JsonText.unescape(data, start(value), start(value) + length(value), out);
        } else {
            out.append(data, start(value), length(value));
        }
    }
}
