package io.firepanda.internal.export;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.types.Schema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Inserts rows into a table of any JDBC driver, in batches. Values are parameters, and names are quoted. */
public record JdbcWriter(
        Connection connection, @Nullable String schema, String table, int batchSize, boolean createsTable) {
    /**
     * Writes all rows or, under auto-commit, none. Without auto-commit the transaction is the caller's to end.
     *
     * @param rows the natural Java objects of each row
     */
    public long write(Schema columns, Stream<List<@Nullable Object>> rows) {
        List<JdbcColumn> sent = Lists.map(columns.fields(), JdbcColumn::of);
        try (OwnTransaction transaction = new OwnTransaction(connection)) {
            long count = insert(new JdbcTable(connection, schema, table).prepareInsert(sent, createsTable), sent, rows);
            transaction.commit();
            return count;
        } catch (SQLException e) {
            throw new DataException(
                    "The table " + Identifiers.quote(table) + " could not be written: " + e.getMessage(), e);
        }
    }

    private long insert(String sql, List<JdbcColumn> columns, Stream<List<@Nullable Object>> rows) throws SQLException {
        long count = 0;
        try (PreparedStatement insert = connection.prepareStatement(sql)) {
            for (Iterator<List<@Nullable Object>> remaining = rows.iterator(); remaining.hasNext(); ) {
                List<@Nullable Object> row = remaining.next();
                for (int column = 0; column < row.size(); column++) {
                    columns.get(column).bind(insert, column + 1, row.get(column));
                }
                insert.addBatch();
                if (++count % batchSize == 0) {
                    insert.executeBatch();
                }
            }
            if (count % batchSize != 0) {
                insert.executeBatch();
            }
        }
        return count;
    }

    /** A transaction, if the connection is in none. Closing it rolls back what was not committed. */
    private static final class OwnTransaction implements AutoCloseable {
        private final Connection connection;
        private final boolean isOwn;
        private boolean isCommitted;

        OwnTransaction(Connection connection) throws SQLException {
            this.connection = connection;
            this.isOwn = connection.getAutoCommit() && connection.getMetaData().supportsTransactions();
            if (isOwn) {
                connection.setAutoCommit(false);
            }
        }

        void commit() throws SQLException {
            if (isOwn) {
                connection.commit();
                isCommitted = true;
            }
        }

        @Override
        public void close() throws SQLException {
            if (isOwn) {
                if (!isCommitted) {
                    connection.rollback();
                }
                connection.setAutoCommit(true);
            }
        }
    }
}
