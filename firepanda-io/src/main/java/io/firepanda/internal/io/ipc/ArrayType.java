package io.firepanda.internal.io.ipc;

import io.firepanda.types.DataType;
import java.util.List;

/**
 * How one Arrow array is stored, and the type that it is read as.
 *
 * @param width the bytes of a value, an offset or a dictionary code; for a fixed-size list, its length
 * @param children a list's element, a struct's fields, or a dictionary's entries
 * @param dictionary the id of the dictionary that the codes index
 */
record ArrayType(DataType type, Layout layout, int width, Unit unit, List<ArrayType> children, long dictionary) {
    /** The physical layouts, with the number of buffers that each always has, validity included. */
    enum Layout {
        NULL(0),
        BITS(2),
        NUMBER(2),
        STRING(3),
        STRING_VIEW(2),
        FIXED_STRING(2),
        LIST(2),
        FIXED_LIST(1),
        STRUCT(1),
        DICTIONARY(2);

        final int buffers;

        Layout(int buffers) {
            this.buffers = buffers;
        }
    }

    /** What a stored number counts, where that is not what its type does. */
    enum Unit {
        AS_STORED,
        UNSIGNED,
        SECONDS,
        MILLIS,
        NANOS,
        MONTHS,
        DAYS_AND_MILLIS,
        MONTHS_DAYS_AND_NANOS
    }

    static ArrayType leaf(DataType type, Layout layout, int width) {
        return new ArrayType(type, layout, width, Unit.AS_STORED, List.of(), 0);
    }

    static ArrayType number(DataType type, int bits, Unit unit) {
        return new ArrayType(type, Layout.NUMBER, bits / Byte.SIZE, unit, List.of(), 0);
    }

    static ArrayType nested(DataType type, Layout layout, int width, List<ArrayType> children) {
        return new ArrayType(type, layout, width, Unit.AS_STORED, children, 0);
    }
}
