package io.firepanda.internal.optimizer.join;

import org.jspecify.annotations.Nullable;

/** One way to join a set of vertices. A single vertex has no sides; otherwise the right side builds. */
public record JoinTree(
        long vertices,
        double rows,
        double cost,
        @Nullable JoinTree left,
        @Nullable JoinTree right) {
    int firstVertex() {
        return Long.numberOfTrailingZeros(vertices);
    }
}
