package io.firepanda.internal.core.type;

/**
 * How values are held, whatever they mean. It settles a type's lane, its stored width and its order, so that types
 * with the same physical type are sorted, hashed, spilled and stored by the same code.
 */
public enum PhysicalType {
    /** A signed integer, in numeric order, as are the next four. */
    INT8(Byte.BYTES),
    INT16(Short.BYTES),
    INT32(Integer.BYTES),
    INT64(Long.BYTES),
    INT128(2 * Long.BYTES),
    /** In numeric order, with NaN last and the two zeros equal, as is the next. */
    FLOAT32(Float.BYTES),
    FLOAT64(Double.BYTES),
    /** Months, days and microseconds, ordered as if every month had 30 days. */
    INTERVAL(2 * Long.BYTES),
    /** Valid UTF-8, ordered by its unsigned bytes. */
    UTF8(0),
    /** Any bytes, in unsigned order. */
    BINARY(0),
    /** Ordered element by element. */
    LIST(0),
    /** Ordered field by field. */
    STRUCT(0);

    /** The most decimal digits that always fit an {@link #INT64}. */
    public static final int MAX_INT64_DIGITS = 18;

    private final int width;

    PhysicalType(int width) {
        this.width = width;
    }

    /** The bytes of a value, or 0 if that varies. */
    public int width() {
        return width;
    }
}
