package io.firepanda.internal.exec.rows;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Hands a flow's rows to one consumer, in order and in bounded memory. The worker with the earliest morsel writes
 * through; the others work ahead into a buffer, and wait for their turn when it is full or their morsel ends.
 */
public final class StreamingSink implements Sink<Long> {

    private static final int MAX_BUFFERED_BATCHES = 2 * Scan.MORSEL_ROWS / Batch.CAPACITY;

    private static final long MAX_BUFFERED_BYTES = 4L * Batch.JOINED_BYTES;

    /** The buffers are not counted, so together they take at most one part in this many of what an operator may. */
    private static final int SHARE_OF_BUDGET = 4;

    private final long maxBufferedBytes;
    private final List<DataType> types;
    private final Consumer<Batch> consumer;
    private final QueryContext context;
    private volatile int turn;
    private long rows;

    public StreamingSink(List<DataType> types, Consumer<Batch> consumer, QueryContext context) {
        this.types = types;
        this.consumer = consumer;
        this.context = context;
        this.maxBufferedBytes = Math.min(
                MAX_BUFFERED_BYTES,
                context.memory().budget(0)
                        / SHARE_OF_BUDGET
                        / context.settings().threads());
    }

    /** Gives another sink all rows in order, as one morsel of one worker, while all workers produce them. */
    public static <R> Sink<R> into(Sink<R> sink, List<DataType> types, QueryContext context) {
        Sink.Worker only = sink.newWorker();
        only.beginMorsel(0);
        return new StreamingSink(types, only::accept, context).andThen(rows -> {
            only.endMorsel();
            only.combine();
            return sink.finish();
        });
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            private final List<RowBuffer> buffered = new ArrayList<>();
            private long bufferedBytes;
            private int morsel;

            @Override
            public void beginMorsel(int number) {
                morsel = number;
            }

            @Override
            public boolean accept(Batch batch) {
                if (turn == morsel || buffered.size() == MAX_BUFFERED_BATCHES || bufferedBytes >= maxBufferedBytes) {
                    flush();
                    deliver(batch);
                } else {
                    RowBuffer copy = new RowBuffer(types);
                    copy.append(batch);
                    buffered.add(copy);
                    bufferedBytes += copy.retainedBytes();
                }
                return true;
            }

            @Override
            public void endMorsel() {
                flush();
                passTurn();
            }

            private void flush() {
                awaitTurn(morsel);
                buffered.forEach(StreamingSink.this::deliver);
                buffered.clear();
                bufferedBytes = 0;
            }
        };
    }

    /** The number of rows that the consumer was given. */
    @Override
    public Long finish() {
        return rows;
    }

    private void deliver(Batch batch) {
        rows += batch.size();
        consumer.accept(batch);
    }

    /** Meanwhile the worker does tasks that the consumer has forked, such as encoding a row group. */
    private void awaitTurn(int morsel) {
        if (turn != morsel) {
            context.scheduler().helpUntil(() -> {
                context.checkCancelled();
                return turn == morsel;
            });
        }
    }

    private void passTurn() {
        turn = turn + 1;
        context.scheduler().signal();
    }
}
