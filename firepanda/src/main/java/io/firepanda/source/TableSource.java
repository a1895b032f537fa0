package io.firepanda.source;

import io.firepanda.types.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;

/**
 * Rows that a program supplies, for {@code Firepanda.scan}. Each query asks for the {@link #splits}, and reads several of them at
 * a time, so the methods must be thread-safe. An exception becomes the cause of a {@link io.firepanda.errors.DataException}.
 *
 * <p>Two scans are the same to the optimizer, and in comparing plans, if their sources are equal.
 *
 * @param <S> names a part of the rows, such as a range of keys or a page number
 */
public interface TableSource<S extends Serializable> {
    /** The columns, of which there is at least one. It must not change. */
    Schema schema();

    /** The parts to read, in the order of their rows. Those in which no row can pass all the filters may be left out. */
    List<S> splits(List<ColumnRange> filters) throws Exception;

    /**
     * Starts to read a split.
     *
     * @param columns the names of the columns that the query needs, in the order in which to write them; there may be none
     * @param filters rows that fail one may be left out. They need not be, since the query tests them again
     */
    RowCursor open(S split, List<String> columns, List<ColumnRange> filters) throws Exception;

    /** About how many rows there are, which helps to order joins. */
    default OptionalLong estimatedRows() {
        return OptionalLong.empty();
    }

    /** A value that changes whenever the rows do. If it changes during a scan, the query fails rather than mix two states. */
    default Object version() {
        return "";
    }
}
