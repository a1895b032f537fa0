package io.firepanda.internal.exec.driver;

import io.firepanda.internal.core.memory.Usage;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.plan.NodeId;
import org.jspecify.annotations.Nullable;

/** Sees every flow and sink as it is opened. These defaults measure nothing, and cost nothing. */
public interface Profiler {
    Profiler OFF = new Profiler() {};

    /** The flow of an operator of a node, on its way to one of {@code consumer}, or if that is null out of the plan. */
    default Flow flow(NodeId node, @Nullable NodeId consumer, Flow flow) {
        return flow;
    }

    default <R> Sink<R> sink(NodeId node, Sink<R> sink) {
        return sink;
    }

    /** Where a node's memory is counted. */
    default Usage usage(NodeId node) {
        return new Usage(null);
    }

    /** Notes what a node's source says of its scan. */
    default void remark(NodeId node, String remark) {}
}
