package io.firepanda.source;

import org.jspecify.annotations.Nullable;

/**
 * Takes the values of one row. A column is named by its place among those that {@link TableSource#open} was asked for, and its
 * type must hold the value exactly. Programs do not implement this.
 */
public interface RowWriter {
    /** Writes any object that a frame's column takes, or null. */
    void set(int column, @Nullable Object value);

    /** Writes a whole number, without boxing it if the column is an INTEGER or a BIGINT. */
    void setLong(int column, long value);

    /** Writes a DOUBLE without boxing it. */
    void setDouble(int column, double value);
}
