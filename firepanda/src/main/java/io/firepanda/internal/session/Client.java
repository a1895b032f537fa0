package io.firepanda.internal.session;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.Owners;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.transaction.CatalogStore;
import io.firepanda.internal.transaction.CatalogTransaction;
import io.firepanda.internal.transaction.DurableTransaction;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What belongs to one connection: its transaction, search path, variables and prepared statements. The Java API is one client, which
 * threads share, so there each thread has a transaction of its own.
 */
public final class Client {
    private final Session session;
    private final boolean isPerThread;
    private final Map<String, Value> variables = new ConcurrentHashMap<>();
    private final Map<String, String> prepared = new ConcurrentHashMap<>();

    /** By their owners. One whose owner has become unreachable is rolled back. */
    private final Map<Object, Open> transactions = Collections.synchronizedMap(new WeakHashMap<>());

    private final ThreadLocal<@Nullable Object> delegated = new ThreadLocal<>();
    private volatile List<SchemaName> searchPath = List.of(SchemaName.DEFAULT);
    private volatile boolean isAutoCommit = true;

    /** A transaction that BEGIN opened, and the store that its statements commit to. */
    public record Open(
            CatalogTransaction whole,
            CatalogStore statements,
            DurableTransaction durable,
            boolean isReadOnly,
            Owners.Claim claim) {}

    Client(Session session, boolean isPerThread) {
        this.session = session;
        this.isPerThread = isPerThread;
    }

    /** Whose transaction the calling thread works in. */
    Object owner() {
        return isPerThread ? Objects.requireNonNullElse(delegated.get(), Thread.currentThread()) : this;
    }

    /** Does some work in the transaction of another thread. */
    void actFor(Object owner, Runnable work) {
        delegated.set(owner);
        try {
            work.run();
        } finally {
            delegated.remove();
        }
    }

    public @Nullable Open transaction() {
        return transactions.get(owner());
    }

    /** The open transaction. Without auto-commit, one is begun if there is none. */
    synchronized @Nullable Open transactionForStatement() {
        return isAutoCommit || transaction() != null ? transaction() : begin(false);
    }

    /** The caller is inside an operation. */
    public synchronized Open begin(boolean isReadOnly) {
        if (transaction() != null) {
            throw new BindingException("A transaction is open already, and transactions do not nest");
        }
        CatalogTransaction whole = session.catalog().begin(true);
        CatalogStore statements = whole.nest();
        DurableTransaction durable = new DurableTransaction();
        Open open = new Open(
                whole,
                statements,
                durable,
                isReadOnly,
                session.memory().owners().claim(owner(), () -> {
                    statements.close();
                    whole.close();
                    durable.close();
                }));
        transactions.put(owner(), open);
        return open;
    }

    /** Ends a transaction, and says whether it was open. If it cannot commit, it is rolled back. */
    public boolean end(@Nullable Open open, boolean commits) {
        if (open == null || !transactions.values().remove(open)) {
            return false;
        }
        try {
            if (commits) {
                session.call(operation -> {
                    open.whole.commit(open.statements, open.durable, operation.context());
                    return open;
                });
            }
        } finally {
            open.claim.close();
        }
        return true;
    }

    public boolean isAutoCommit() {
        return isAutoCommit;
    }

    public void setAutoCommit(boolean value) {
        isAutoCommit = value;
    }

    public List<SchemaName> searchPath() {
        return searchPath;
    }

    public void use(List<SchemaName> path) {
        searchPath = List.copyOf(path);
    }

    Map<String, Value> variables() {
        return variables;
    }

    /** The text of each prepared statement. */
    Map<String, String> prepared() {
        return prepared;
    }
}
