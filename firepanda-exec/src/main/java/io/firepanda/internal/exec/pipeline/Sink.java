package io.firepanda.internal.exec.pipeline;

/** The end of a flow. Each worker fills its own state, which the sink's owner reads when the flow has run. */
public interface Sink {
    /** State for one more worker. Calls do not overlap. */
    Worker newWorker();

    /** Whether the morsels that are not yet claimed are needless. */
    default boolean isSatisfied() {
        return false;
    }

    /** A worker's state. For each morsel it gets {@link #beginMorsel}, any batches, and {@link #endMorsel}. */
    interface Worker extends BatchConsumer {
        /** Morsels are numbered from 0 without gaps, in the order of the flow's rows. */
        default void beginMorsel(int number) {}

        default void endMorsel() {}
    }
}
