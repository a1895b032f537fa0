package io.firepanda.internal.session;

import io.firepanda.errors.CancelledException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Account;
import io.firepanda.internal.core.memory.Owners;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.types.DataType;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A query that runs on a thread of its own while another takes its rows. The query waits whenever a batch is waiting, so it
 * holds at most that one, the one that it is filling, and what its operators do.
 */
public final class RowStream implements AutoCloseable {

    /** A batch of long strings is cut early. */
    private static final long MAX_BATCH_BYTES = 32L << 20;

    private static final String STOPPED =
            "The query was cancelled because its stream was closed, or its reader interrupted";

    /** Builds a plan, and gives it to {@code work} inside an operation. */
    @FunctionalInterface
    public interface Runner {
        void run(BiConsumer<Operation, LogicalPlan> work);
    }

    private final Session session;
    private final Runner runner;
    private final int batchRows;

    private @Nullable Thread thread;
    private @Nullable QueryContext context;
    private volatile Vector @Nullable [] waiting;
    private @Nullable Throwable failure;
    private boolean isFinished;
    private boolean isClosed;
    private boolean isWatched;

    private final boolean timesWaiting;

    private RowStream(Session session, Runner runner, int batchRows, boolean timesWaiting) {
        this.timesWaiting = timesWaiting;
        this.session = session;
        this.runner = runner;
        this.batchRows = batchRows;
    }

    /** Heap copies of a query's rows. It starts with the first batch that is asked for, and stops if the stream is closed or lost. */
    public static Stream<Vector[]> of(Session session, Runner runner, int batchRows) {
        return of(session, runner, batchRows, true);
    }

    /**
     * The same, where the query's timeout counts the time that it waits for its reader only if {@code timesWaiting}.
     */
    public static Stream<Vector[]> of(Session session, Runner runner, int batchRows, boolean timesWaiting) {
        RowStream rows = new RowStream(session, runner, batchRows, timesWaiting);
        Reader reader = new Reader(rows);
        return StreamSupport.stream(reader, false).onClose(() -> {
            reader.claim.close();
            rows.close();
        });
    }

    /** The reader's end, to which the query's thread holds no reference, so that its loss can be noticed. */
    private static final class Reader extends Spliterators.AbstractSpliterator<Vector[]> {
        private final RowStream rows;
        private final Owners.Claim claim;

        Reader(RowStream rows) {
            super(Long.MAX_VALUE, Spliterator.ORDERED);
            this.rows = rows;
            this.claim = rows.session.memory().owners().claim(this, rows::cancel);
        }

        @Override
        public boolean tryAdvance(Consumer<? super Vector[]> action) {
            try {
                Vector[] batch = rows.take();
                if (batch == null) {
                    claim.close();
                    return false;
                }
                action.accept(batch);
                return true;
            } finally {
                Reference.reachabilityFence(this);
            }
        }

        /** Splitting would buffer ever more batches. */
        @Override
        public @Nullable Spliterator<Vector[]> trySplit() {
            return null;
        }
    }

    /** The next batch, or null after the last. */
    private synchronized Vector @Nullable [] take() {
        if (thread == null && !isClosed) {
            Object owner = session.client().owner();
            thread = session.streams().start(() -> session.client().actFor(owner, this::produce));
        }
        Account enclosing = Account.current();
        if (enclosing == null) {
            awaitBatch();
        } else {
            enclosing.pausing(this::awaitBatch);
        }
        Vector[] batch = waiting;
        waiting = null;
        if (context != null) {
            context.wake();
        }
        if (batch != null || (isFinished && failure == null)) {
            return batch;
        } else if (failure instanceof Error error) {
            throw error;
        }
        throw failure instanceof RuntimeException own ? own : new CancelledException(STOPPED);
    }

    private synchronized void awaitBatch() {
        while (waiting == null && !isFinished && !isClosed) {
            try {
                wait();
            } catch (InterruptedException e) {
                cancel();
                Thread.currentThread().interrupt();
            }
        }
    }

    private void produce() {
        Throwable thrown = null;
        try {
            runner.run((operation, plan) -> {
                adopt(operation.context());
                Filling filling = new Filling(plan.schema().types(), operation.context());
                operation.stream(plan, filling::add);
                filling.flush();
            });
        } catch (Throwable e) {
            thrown = e;
        }
        finish(thrown);
    }

    private synchronized void adopt(QueryContext running) {
        context = running;
        if (isClosed) {
            cancel();
        }
    }

    private void offer(Vector[] batch, QueryContext running) {
        if (waiting != null) {
            watchForLoss();
            Runnable wait = () -> running.sleepUntil(() -> waiting == null);
            running.account().pausing(timesWaiting ? wait : () -> running.offTheClock(wait));
        }
        synchronized (this) {
            running.checkCancelled();
            waiting = batch;
            notifyAll();
        }
    }

    /** A reader that has gone makes no call that could tell, so a thread has to wait for the collector's word. */
    private synchronized void watchForLoss() {
        if (!isWatched) {
            session.streams().watch();
            isWatched = true;
        }
    }

    private synchronized void finish(@Nullable Throwable thrown) {
        failure = failure == null ? thrown : failure;
        isFinished = true;
        if (isWatched) {
            session.streams().unwatch();
        }
        notifyAll();
    }

    /** Tells the query to stop. Rows that were dropped make the stream a cancelled one, even if the query had ended. */
    private synchronized void cancel() {
        isClosed = true;
        if (waiting != null && failure == null) {
            failure = new CancelledException(STOPPED);
        }
        waiting = null;
        if (context != null) {
            context.cancel(STOPPED);
        }
        notifyAll();
    }

    /** Stops the query, and waits until it has let go of its memory. */
    @Override
    public void close() {
        Thread running;
        synchronized (this) {
            cancel();
            running = context != null && context == Checkpoint.statement() ? null : thread;
        }
        if (running != null) {
            StreamThreads.join(running);
        }
    }

    /** The batch that is being filled. */
    private final class Filling {
        private final List<DataType> types;
        private final QueryContext running;
        private Vector[] columns;

        Filling(List<DataType> types, QueryContext running) {
            this.types = types;
            this.running = running;
            this.columns = Vector.of(types);
        }

        void add(Batch batch) {
            for (int offset = 0; offset < batch.size(); ) {
                int count = Math.min(batch.size() - offset, batchRows - columns[0].size());
                long bytes = 0;
                for (int column = 0; column < columns.length; column++) {
                    columns[column].append(batch.column(column), offset, count);
                    bytes = Math.max(bytes, columns[column].retainedBytes());
                }
                offset += count;
                if (columns[0].size() == batchRows || bytes > MAX_BATCH_BYTES) {
                    flush();
                }
            }
        }

        void flush() {
            if (columns[0].size() > 0) {
                offer(columns, running);
                columns = Vector.of(types);
            }
        }
    }
}
