package io.firepanda.internal.exec.pipeline;

import java.util.function.Function;

/**
 * The end of a pipeline. Every sink has the same life:
 *
 * <ol>
 *   <li><b>Consume.</b> Each worker that gets a morsel asks for a {@link #newWorker}, and fills that with no lock.
 *   <li><b>Combine.</b> When no morsel is left, each {@link Worker#combine} is called once, several at a time.
 *   <li><b>Finish.</b> Last, one thread calls {@link #finish}, which may share its work among the others.
 * </ol>
 *
 * After a failure the remaining steps are left out. Memory is therefore freed not by the sink, but with its {@link Workspace}.
 *
 * @param <R> what the pipelines after it read
 */
public interface Sink<R> {
    /** State for one more worker. Calls do not overlap. */
    Worker newWorker();

    /** Whether the morsels that are not yet claimed are needless. */
    default boolean isSatisfied() {
        return false;
    }

    R finish();

    /** This sink, with a further step at the end of its {@link #finish}. */
    default <T> Sink<T> andThen(Function<R, T> step) {
        Sink<R> first = this;
        return new Sink<>() {
            @Override
            public Worker newWorker() {
                return first.newWorker();
            }

            @Override
            public boolean isSatisfied() {
                return first.isSatisfied();
            }

            @Override
            public T finish() {
                return step.apply(first.finish());
            }
        };
    }

    /** A worker's state. For each morsel it gets {@link #beginMorsel}, any batches, and {@link #endMorsel}. */
    interface Worker extends BatchConsumer {
        /** Morsels are numbered from 0 without gaps, in the order of the flow's rows. */
        default void beginMorsel(int number) {}

        default void endMorsel() {}

        /** Hands what this worker still holds over to the sink. Any thread may call it. */
        default void combine() {}
    }
}
