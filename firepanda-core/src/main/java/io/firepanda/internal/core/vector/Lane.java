package io.firepanda.internal.core.vector;

import io.firepanda.internal.core.type.PhysicalType;
import io.firepanda.internal.core.type.TypeDescriptor;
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
    public static final int MAX_LONG_PRECISION = PhysicalType.MAX_INT64_DIGITS;

    public boolean isFixedWidth() {
        return this == LONG || this == DOUBLE || this == INT128;
    }

    public static Lane of(DataType type) {
        return switch (TypeDescriptor.of(type).physical()) {
            case INT8, INT16, INT32, INT64 -> LONG;
            case FLOAT32, FLOAT64 -> DOUBLE;
            case INT128, INTERVAL -> INT128;
            case UTF8, BINARY -> BYTES;
            case LIST -> LIST;
            case STRUCT -> STRUCT;
        };
    }
}
