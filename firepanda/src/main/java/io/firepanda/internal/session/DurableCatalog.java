package io.firepanda.internal.session;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.sql.catalog.QualifiedName;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.transaction.DurableTransaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The durable tables as one attempt at a statement sees them. Its change reaches the transaction only if the statement succeeds. */
final class DurableCatalog implements Entries.Durables, AutoCloseable {
    private final DurableTransaction transaction;
    private final boolean isOwnTransaction;
    private final QueryContext context;
    private DurableTransaction.@Nullable Change change;

    /** Without an open transaction, the statement is one. */
    DurableCatalog(@Nullable DurableTransaction open, QueryContext context) {
        this.transaction = open == null ? new DurableTransaction() : open;
        this.isOwnTransaction = open == null;
        this.context = context;
    }

    /** The table of a name, which need not exist. */
    DurableTable open(DurableDatabase store, String name) {
        return change != null && change.name().equals(new DurableTransaction.Name(store, name))
                ? change.version()
                : transaction.table(store, name, context);
    }

    @Override
    public CatalogEntry.@Nullable Table table(SchemaName home, DurableDatabase store, String name) {
        DurableTable table = open(store, name);
        if (!table.exists()) {
            return null;
        }
        DurableTable.Layout layout = table.layout();
        return new CatalogEntry.Table(
                new QualifiedName(home, table.name()),
                new TableDefinition(layout.schema(), layout.notNull(), List.of(), Map.of(), List.of(), List.of()),
                table,
                false);
    }

    /** One table that cannot be read does not hide the others. */
    @Override
    public List<CatalogEntry.Table> tables(SchemaName home, DurableDatabase store) {
        List<String> names = new ArrayList<>(store.tableNames(context));
        DurableTransaction.Change pending = transaction.change();
        if (pending != null
                && pending.name().store().equals(store)
                && !names.contains(pending.version().name())) {
            names.add(pending.version().name());
        }
        List<CatalogEntry.Table> tables = new ArrayList<>();
        for (String name : names) {
            try {
                Optional.ofNullable(table(home, store, name)).ifPresent(tables::add);
            } catch (DataException | UnsupportedFeatureException e) {
                context.warn("The table " + Identifiers.quote(name) + " is not listed. " + e.getMessage());
            }
        }
        return tables;
    }

    void reads(DurableDatabase store, String name) {
        transaction.reads(new DurableTransaction.Name(store, name));
    }

    void put(DurableDatabase store, DurableTable version) {
        change = new DurableTransaction.Change(new DurableTransaction.Name(store, version.name()), version)
                .after(transaction.change());
    }

    boolean hasChange() {
        return change != null;
    }

    /** Refuses what cannot be rolled back. */
    void requireNoTransaction(String statement) {
        if (!isOwnTransaction) {
            throw new UnsupportedFeatureException(statement
                    + " of a Delta table is not supported within a transaction, since it cannot be rolled back");
        }
    }

    void commit() {
        if (change != null) {
            transaction.stage(change);
            if (isOwnTransaction) {
                transaction.commit(context);
            }
        }
    }

    @Override
    public void close() {
        if (isOwnTransaction) {
            transaction.close();
        }
    }
}
