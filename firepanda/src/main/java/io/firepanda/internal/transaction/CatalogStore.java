package io.firepanda.internal.transaction;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.sql.catalog.Entries;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The latest snapshot, to which transactions commit. An instance has one. So has each transaction that BEGIN opens: its
 * statements commit to that, and it commits to the instance's.
 */
public final class CatalogStore implements AutoCloseable {
    private static final long POLL_MILLIS = 5;

    /** Held while a transaction commits, so that a long one is not overtaken again and again. Readers never take it. */
    private final ReentrantLock turn = new ReentrantLock();

    /** Those who are told the rows that each commit changes. */
    private final Set<ChangedRows> listeners = new HashSet<>();

    private @Nullable Snapshot latest;

    public CatalogStore(Entries entries) {
        this.latest = new Snapshot(entries);
    }

    /** A transaction on the latest snapshot, which the caller closes. Only one that {@code writes} may commit. */
    public synchronized CatalogTransaction begin(boolean writes) {
        CatalogTransaction transaction = new CatalogTransaction(this, acquire());
        if (writes) {
            listen(transaction.changedByOthers());
        }
        return transaction;
    }

    synchronized void listen(ChangedRows listener) {
        listeners.add(listener);
    }

    synchronized void forget(ChangedRows listener) {
        listeners.remove(listener);
    }

    synchronized Snapshot acquire() {
        if (latest == null) {
            throw new BindingException("The transaction has ended");
        }
        return latest.retain();
    }

    /** Makes {@code next} the latest, if {@code expected} still is. The caller keeps its reference on both. */
    synchronized boolean replace(Snapshot expected, Snapshot next, ChangedRows changed) {
        if (!expected.equals(latest)) {
            return false;
        }
        latest = next.retain();
        expected.release();
        listeners.forEach(listener -> listener.addAll(changed));
        return true;
    }

    /**
     * Does some work while others cannot commit. A statement inside another, as from a Java function, does not wait
     * for that.
     */
    public <T extends @Nullable Object> T exclusively(QueryContext context, Supplier<T> work) {
        boolean isLocked = turn.tryLock();
        if (!isLocked && !context.account().isNested()) {
            context.account().pausing(() -> await(context));
            isLocked = true;
        }
        try {
            return work.get();
        } finally {
            if (isLocked) {
                turn.unlock();
            }
        }
    }

    private void await(QueryContext context) {
        while (true) {
            context.checkCancelled();
            try {
                if (turn.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                    return;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Closes the store, and gives the caller its reference on the last snapshot, unless it was closed already. */
    synchronized @Nullable Snapshot take() {
        Snapshot last = latest;
        latest = null;
        return last;
    }

    @Override
    public void close() {
        Snapshot last = take();
        if (last != null) {
            last.release();
        }
    }
}
