package io.firepanda.internal.transaction;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.storage.RowIds;

/** A snapshot, and changes to it that nobody else sees before they commit. One thread at a time may use it. */
public final class CatalogTransaction implements AutoCloseable {
    private final CatalogStore store;
    private final Snapshot base;
    private final ChangedRows changed = new ChangedRows();
    private final ChangedRows changedByOthers = new ChangedRows();
    private Snapshot current;
    private boolean isClosed;

    /** Takes over a reference on the snapshot. */
    CatalogTransaction(CatalogStore store, Snapshot base) {
        this.store = store;
        this.base = base;
        this.current = base.retain();
    }

    ChangedRows changedByOthers() {
        return changedByOthers;
    }

    public CatalogStore store() {
        return store;
    }

    /** The entries, whose tables can be read until the transaction is closed or changes them. */
    public Entries entries() {
        return current.entries();
    }

    /** Takes a reference on the tables among them. */
    public void put(Entries entries) {
        advance(new Snapshot(entries.seeing(null)));
    }

    /** Puts the next version of a table in place, which has deleted or updated these rows. */
    public void put(CatalogEntry.Table table, RowIds touched) {
        changed.add(table.definition(), touched, Long.MAX_VALUE);
        put(entries().with(table));
    }

    private void advance(Snapshot next) {
        Snapshot old = current;
        current = next;
        old.release();
    }

    /** A store for the statements of this transaction, which {@link #commit(CatalogStore, DurableTransaction, QueryContext)} ends. */
    public CatalogStore nest() {
        CatalogStore statements = new CatalogStore(entries());
        statements.listen(changed);
        return statements;
    }

    /** Commits what has been committed to its nested store, and with it a durable change. If either conflicts, neither is made. */
    public void commit(CatalogStore nested, DurableTransaction durable, QueryContext context) {
        Snapshot last = nested.take();
        if (last != null) {
            advance(last);
            commit(() -> durable.commit(context), context);
        }
    }

    /** @throws ConflictException if a transaction that has committed since this one began changed the same */
    public void commit(QueryContext context) {
        commit(() -> {}, context);
    }

    /** {@code lastStep} is done once nothing in the catalog conflicts, while nobody else can commit to it. */
    private void commit(Runnable lastStep, QueryContext context) {
        if (current.entries().equals(base.entries())) {
            lastStep.run();
        } else {
            ChangedRows own = changed.within(base.entries());
            store.exclusively(context, () -> {
                while (!tryCommit(own, lastStep, context)) {
                    context.checkCancelled();
                }
                return own;
            });
        }
    }

    private boolean tryCommit(ChangedRows own, Runnable lastStep, QueryContext context) {
        Snapshot latest = store.acquire();
        try {
            Snapshot next = latest.equals(base)
                    ? current.retain()
                    : new Rebase(base.entries(), own, changedByOthers, context).apply(entries(), latest.entries());
            try {
                lastStep.run();
                return store.replace(latest, next, own);
            } finally {
                next.release();
            }
        } finally {
            latest.release();
        }
    }

    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            store.forget(changedByOthers);
            current.release();
            base.release();
        }
    }
}
