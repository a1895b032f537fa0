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
    NESTED,
    /** A timestamp in other units than microseconds. Functions take it as a TIMESTAMP. */
    RESCALED_TIMESTAMP,
    UUID,
    ENUM
}
