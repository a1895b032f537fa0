package io.firepanda.internal.core.source;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.types.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table in a {@link DurableDatabase}. A change writes its files and gives another version, which nobody else sees
 * before it is committed. All versions that come of one that was opened are closed together.
 */
public interface DurableTable extends VersionedTable, AutoCloseable {
    /**
     * A table's columns.
     *
     * @param notNull the positions of those that may not hold NULL
     * @param partitionBy the names of those whose values divide the rows among files
     */
    record Layout(Schema schema, Set<Integer> notNull, List<String> partitionBy) {}

    String name();

    /** If it does not, only {@link #replace} may be called. */
    boolean exists();

    Layout layout();

    @Override
    FileSource source();

    /** The table with no rows and these columns, in the nearest types that it can store. */
    DurableTable replace(Layout layout, QueryContext context);

    /** The same rows under a layout that only adds columns, which are NULL, or lets more of them be NULL. */
    DurableTable extend(Layout layout, QueryContext context);

    /**
     * The table with the rows that {@code rows} writes to a sink, and commits. They are cast to the columns of the same names.
     * Those of one partition should come together.
     */
    DurableTable append(Schema given, Consumer<BatchSink> rows, QueryContext context);

    /** The table without some of the rows of {@link #withRowIds}. */
    DurableTable delete(LongStream ids, QueryContext context);

    /** The same rows in fewer files. */
    DurableTable compact(QueryContext context);

    /**
     * Makes this version the latest, in one atomic step.
     *
     * @param wasRead whether the changes may depend on the table's rows. If not, others' changes of rows do not conflict
     * @throws ConflictException if another writer has made a change that conflicts
     */
    void commit(boolean wasRead, QueryContext context);

    /** Deletes the files that no version has needed for so long, or with null for the table's own time. Gives their number. */
    long vacuum(@Nullable Duration retention, QueryContext context);

    /** Deletes the table with all its versions, at once and for good. */
    void drop(QueryContext context);

    /** A row for each version that is still known, the latest first. */
    TableSource history(QueryContext context);

    @Override
    default DurableTable retain() {
        return this;
    }

    @Override
    default void release() {}

    /** Deletes the files that were written and not committed. */
    @Override
    void close();
}
