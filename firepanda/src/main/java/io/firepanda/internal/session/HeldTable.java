package io.firepanda.internal.session;

import io.firepanda.internal.core.memory.Owners;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.Schema;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A user's hold on a table, which ends when it is closed, when it becomes unreachable, or when the instance closes.
 * Reading copies to the heap under an operation, so no close can free memory that is being read.
 */
public final class HeldTable implements AutoCloseable {
    private final Session session;
    private final Table table;
    private final Owners.Claim claim;

    /** Takes over one reference. The caller is inside an operation. */
    public HeldTable(Session session, Table table) {
        this.session = session;
        this.table = table;
        this.claim = session.memory().owners().claim(this, table::release);
    }

    /** The table, to name in a plan while this object is reachable. */
    public Table table() {
        if (!claim.isOpen()) {
            throw new IllegalStateException("The frame has been closed");
        }
        return table;
    }

    public Session session() {
        return session;
    }

    public boolean isOpen() {
        return claim.isOpen();
    }

    /** Heap copies of the given columns, a batch at a time as the stream advances. */
    public Stream<Vector[]> batches(int[] columns) {
        long[] next = {0};
        Supplier<Vector[]> advance = () -> {
            Vector[] batch = next[0] < rowCount() ? read(next[0], columns) : new Vector[0];
            next[0] += batch.length == 0 ? 0 : batch[0].size();
            return batch;
        };
        return Stream.iterate(advance.get(), batch -> batch.length > 0, batch -> advance.get());
    }

    public Schema schema() {
        return table.schema();
    }

    public long rowCount() {
        return table.rowCount();
    }

    /** A heap copy of the given columns from row {@code first} on: at most a batch, and never across chunks. */
    public Vector[] read(long first, int[] columns) {
        return session.call(operation -> {
            Table retained = table().retain();
            try {
                return retained.read(first, columns);
            } finally {
                retained.release();
            }
        });
    }

    @Override
    public void close() {
        claim.close();
    }
}
