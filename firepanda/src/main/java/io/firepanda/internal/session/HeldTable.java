package io.firepanda.internal.session;

import io.firepanda.internal.core.ClosedException;
import io.firepanda.internal.core.memory.Owners;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.Schema;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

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
            throw ClosedException.frame();
        }
        return table;
    }

    public Session session() {
        return session;
    }

    public boolean isOpen() {
        return claim.isOpen();
    }

    /** Heap copies of all columns, a batch at a time as the stream advances. */
    public Stream<Vector[]> batches() {
        return batches(IntStream.range(0, schema().size()).toArray());
    }

    /** Heap copies of the given columns, a batch at a time as the stream advances. */
    public Stream<Vector[]> batches(int[] columns) {
        return StreamSupport.stream(
                new Spliterators.AbstractSpliterator<Vector[]>(Long.MAX_VALUE, Spliterator.ORDERED) {
                    private long next;

                    @Override
                    public boolean tryAdvance(Consumer<? super Vector[]> action) {
                        Vector[] batch = next < rowCount() ? read(next, columns) : new Vector[0];
                        if (batch.length > 0) {
                            next += batch[0].size();
                            action.accept(batch);
                        }
                        return batch.length > 0;
                    }

                    /** Splitting would buffer ever more batches. */
                    @Override
                    public @Nullable Spliterator<Vector[]> trySplit() {
                        return null;
                    }
                },
                false);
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
