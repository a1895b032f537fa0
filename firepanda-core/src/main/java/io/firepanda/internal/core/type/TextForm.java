package io.firepanda.internal.core.type;

/** The notation of a type's values in casts to and from VARCHAR. Each has one parser and one formatter. */
public enum TextForm {
    /** No text is a value. */
    NULL,
    BOOLEAN,
    /** Digits, with as many after the point as the type's scale. */
    EXACT_NUMBER,
    /** The shortest digits that read back as the same number. */
    FLOATING_POINT,
    /** The value's own bytes. */
    VERBATIM,
    /** Printable ASCII, and {@code \xHH} for any other byte. */
    ESCAPED_BYTES,
    DATE,
    TIME,
    TIMESTAMP,
    /** A timestamp in the instance's zone, and that zone's offset. */
    INSTANT,
    INTERVAL,
    /** The members' own forms, between brackets. */
    NESTED,
    /** As {@link #TIMESTAMP}, with as many digits as the type has. */
    RESCALED_TIMESTAMP,
    /** Hexadecimal digits, in five groups. */
    UUID,
    /** The value's own bytes, which must be valid JSON. */
    JSON,
    /** One of the labels of an ENUM. */
    LABEL
}
