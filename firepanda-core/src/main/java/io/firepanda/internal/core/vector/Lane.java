package io.firepanda.internal.core.vector;

import io.firepanda.types.DataType;

/** How values of a type are held while they are computed on. Few lanes mean few kernels. */
public enum Lane {
    LONG,
    DOUBLE,
    INT128,
    BYTES,
    LIST,
    STRUCT;

    /** The widest DECIMAL that always fits a {@code long}. */
    public static final int MAX_LONG_PRECISION = 18;

    public static Lane of(DataType type) {
        return switch (type.kind()) {
            case NULL, BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> LONG;
            case FLOAT, DOUBLE -> DOUBLE;
            case DECIMAL -> type.precision() <= MAX_LONG_PRECISION ? LONG : INT128;
            case HUGEINT, INTERVAL -> INT128;
            case VARCHAR, BLOB -> BYTES;
            case LIST -> LIST;
            case STRUCT -> STRUCT;
        };
    }
}
