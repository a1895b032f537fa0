package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.session.BatchInsert;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds rows to a table, one call at a time and some thousands to an INSERT. Each of those adds all its rows or none; within a {@link
 * Transaction}, so do all together. One thread at a time may use it.
 */
public final class Appender implements AutoCloseable {
    private static final int MAX_ROWS = 1 << 14;

    /** Long strings are written sooner. */
    private static final long MAX_CHARACTERS = 1 << 22;

    private final Session session;
    private final SqlStatement insert;
    private final List<Value[]> rows = new ArrayList<>();
    private long characters;
    private boolean isClosed;

    Appender(Session session, String name) {
        this.session = session;
        CatalogEntry.Table table = session.call(operation ->
                operation.catalog().requireTable(operation.catalog().partsOf(name), "INSERT"));
        this.insert = SqlStatement.parse(
                        "INSERT INTO " + Identifiers.dotted(table.name().parts()) + " VALUES (?"
                                + ", ?".repeat(table.definition().schema().size() - 1) + ")")
                .get(0);
    }

    /**
     * Adds a row, with a value for each column in order. They are cast as an INSERT's parameters are, when the row is
     * written.
     */
    public Appender append(@Nullable Object... values) {
        @Nullable Object[] given = values == null ? new Object[1] : values;
        if (isClosed) {
            throw new IllegalStateException("The appender has been closed");
        } else if (given.length != insert.parameterCount()) {
            throw new BindingException(
                    "The row has " + given.length + " values for " + insert.parameterCount() + " columns");
        }
        Value[] row = new Value[given.length];
        for (int column = 0; column < row.length; column++) {
            row[column] = FromJava.value(given[column], session.conversions());
            characters += row[column].payload() instanceof String text ? text.length() : 0;
        }
        rows.add(row);
        if (rows.size() >= MAX_ROWS || characters >= MAX_CHARACTERS) {
            flush();
        }
        return this;
    }

    /**
     * Writes the rows that are waiting. If one does not cast or breaks a constraint, it throws, and none of them is
     * added.
     */
    public void flush() {
        List<Value[]> waiting = List.copyOf(rows);
        rows.clear();
        characters = 0;
        BatchInsert.Parameters parameters = new BatchInsert.Parameters() {
            @Override
            public int size() {
                return waiting.size();
            }

            @Override
            public Value get(int row, int parameter, DataType target) {
                return waiting.get(row)[parameter];
            }
        };
        if (!waiting.isEmpty() && session.call(operation -> operation.executeBatch(insert, parameters)) == null) {
            throw new BindingException("The table no longer has " + insert.parameterCount() + " columns");
        }
    }

    /** Writes the rows that are waiting. */
    @Override
    public void close() {
        isClosed = true;
        flush();
    }
}
