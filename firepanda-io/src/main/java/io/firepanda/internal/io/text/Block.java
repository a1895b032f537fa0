package io.firepanda.internal.io.text;

import io.firepanda.internal.io.format.Options;
import java.util.Arrays;

/** Whole records of a text file, which can be decoded without the text around them. */
public record Block(long offset, int length, boolean isLast) {
    /** The bytes that an array has beyond a block's text, for a sentinel and for reading whole words. */
    public static final int PADDING = 16;

    /** The usual length: with the positions of its fields, it stays in a core's cache. */
    public static final int DEFAULT_BYTES = 1 << 19;

    /** The longest record. */
    public static final int MAX_BYTES = 64 << 20;

    /** The option {@code buffer_size}. */
    public static int bytes(Options options) {
        return (int) options.integer("buffer_size", 1, MAX_BYTES, DEFAULT_BYTES);
    }

    /** {@code data} if it has room for a block of this length, and otherwise a longer copy. */
    static byte[] fitting(byte[] data, int length) {
        return data.length >= length + PADDING ? data : Arrays.copyOf(data, length + length / 8 + PADDING);
    }
}
