package io.firepanda;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.export.JdbcWriter;
import java.sql.Connection;
import org.jspecify.annotations.Nullable;

/** How to write a frame to a table of another database. It is immutable. */
public final class JdbcOptions {
    private static final JdbcOptions DEFAULTS = new JdbcOptions(null, 1_000, true);

    private final @Nullable String schema;
    private final int batchSize;
    private final boolean createsTable;

    private JdbcOptions(@Nullable String schema, int batchSize, boolean createsTable) {
        this.schema = schema;
        this.batchSize = batchSize;
        this.createsTable = createsTable;
    }

    /** The connection's own schema, batches of 1,000 rows, and a table that is created if it is missing. */
    public static JdbcOptions defaults() {
        return DEFAULTS;
    }

    /** The database schema that holds the table. */
    public JdbcOptions schema(String name) {
        return new JdbcOptions(requireNonNull(name), batchSize, createsTable);
    }

    /** How many rows go to the driver at a time. */
    public JdbcOptions batchSize(int rows) {
        if (rows < 1) {
            throw new BindingException("A batch needs at least one row, not " + rows);
        }
        return new JdbcOptions(schema, rows, createsTable);
    }

    /** With false, a missing table is an error. */
    public JdbcOptions createTable(boolean ifMissing) {
        return new JdbcOptions(schema, batchSize, ifMissing);
    }

    JdbcWriter writer(Connection connection, String table) {
        return new JdbcWriter(requireNonNull(connection), schema, requireNonNull(table), batchSize, createsTable);
    }
}
