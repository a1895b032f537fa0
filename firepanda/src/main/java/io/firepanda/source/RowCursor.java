package io.firepanda.source;

/** The rows of one split. One thread reads it, perhaps not to its end, and then closes it. */
@FunctionalInterface
public interface RowCursor extends AutoCloseable {
    /** Writes the next row and gives true, or gives false if there is none. A column that is not written is NULL. */
    boolean next(RowWriter row) throws Exception;

    @Override
    default void close() throws Exception {}
}
