package io.firepanda;

import io.firepanda.internal.session.Client;

/**
 * A transaction of the thread that called {@link Firepanda#begin}, with snapshot isolation. Closing it rolls it back, unless it has
 * ended.
 *
 * <pre>{@code
 * try (Transaction transfer = fp.begin()) {
 *     fp.execute("UPDATE accounts SET balance = balance - 10 WHERE id = 1");
 *     fp.execute("UPDATE accounts SET balance = balance + 10 WHERE id = 2");
 *     transfer.commit();
 * }
 * }</pre>
 */
public final class Transaction implements AutoCloseable {
    private final Client client;
    private final Client.Open open;

    Transaction(Client client, Client.Open open) {
        this.client = client;
        this.open = open;
    }

    /**
     * Shows all its changes to others at once. If that fails, it is rolled back.
     *
     * @throws io.firepanda.errors.ConflictException if another transaction has committed a change to the same row, key or name
     * @throws IllegalStateException if it has ended
     */
    public void commit() {
        if (!client.end(open, true)) {
            throw new IllegalStateException("The transaction has ended");
        }
    }

    /** Drops its changes, unless it has ended. */
    public void rollback() {
        client.end(open, false);
    }

    @Override
    public void close() {
        rollback();
    }
}
