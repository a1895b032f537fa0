package io.firepanda.source;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Says that a query wants only the rows in which a column is not NULL, and lies between two bounds, both included. Text is
 * ordered by code point, and NaN is above every number. A range may come from a filter, or from the keys of a join's other side.
 *
 * @param min a value of the class that {@code Row.get} gives for the column, or null if there is no lower bound
 * @param max likewise, or null if there is no upper bound
 */
public record ColumnRange(
        String column, @Nullable Object min, @Nullable Object max) implements Serializable {}
