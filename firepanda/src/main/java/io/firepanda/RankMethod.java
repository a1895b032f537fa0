package io.firepanda;

/** The places that tied values get. The examples are for the values 5, 7, 7 and 9. */
public enum RankMethod {
    /** The lowest of their places: 1, 2, 2, 4. */
    MIN,
    /** The highest of their places: 1, 3, 3, 4. */
    MAX,
    /** The mean of their places, as a DOUBLE: 1, 2.5, 2.5, 4. */
    AVERAGE,
    /** One place, with no gap after it: 1, 2, 2, 3. */
    DENSE,
    /** A place each, in the frame's order: 1, 2, 3, 4. */
    ORDINAL
}
