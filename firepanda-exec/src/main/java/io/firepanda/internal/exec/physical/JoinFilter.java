package io.firepanda.internal.exec.physical;

import io.firepanda.internal.plan.Column;

/**
 * Names the filter that a join will build of one of its keys. A row that fails it can match nothing.
 *
 * @param build the pipeline of the join's build side
 * @param key the key's number
 */
public record JoinFilter(int build, int key) {
    /** This filter, on a column of some batch. */
    public record OnColumn(JoinFilter filter, Column column, int position) {}
}
