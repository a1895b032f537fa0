package io.firepanda.internal.core.type;

/** Types that the same operations apply to. */
public enum Family {
    NULL,
    BOOLEAN,
    INTEGER,
    DECIMAL,
    FLOATING_POINT,
    /** Text or bytes. */
    STRING,
    /** A point in time, held as a count of days or of microseconds. */
    TEMPORAL,
    INTERVAL,
    NESTED
}
