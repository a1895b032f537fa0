package io.firepanda.internal.core.source;

/** One version of a table that statements can change: all that the catalog and the binder know of its rows. */
public interface VersionedTable {
    long rowCount();

    /** The rows, for a query. */
    TableSource source();

    /**
     * The rows with one more column, a BIGINT that rises from row to row and stays with a row from version to version.
     */
    TableSource withRowIds();

    VersionedTable retain();

    void release();
}
