package io.firepanda;

import io.firepanda.internal.plan.JoinKind;

/** Which rows a join keeps. */
public enum JoinType {
    /** The pairs that match. */
    INNER(JoinKind.INNER),
    /** Those, and each left row without a match. */
    LEFT(JoinKind.LEFT),
    /** Those, and each right row without a match. */
    RIGHT(JoinKind.RIGHT),
    /** Those, and the rows of either side without a match. */
    FULL(JoinKind.FULL),
    /** The left rows that have a match, with only their own columns. */
    SEMI(JoinKind.SEMI),
    /** The left rows that have none. */
    ANTI(JoinKind.ANTI),
    /** Each left row with its nearest match under the condition's one inequality; by names, the last is {@code >=}. */
    AS_OF(JoinKind.ASOF),
    /** As {@link #AS_OF}, keeping the left rows without a match. */
    AS_OF_LEFT(JoinKind.ASOF_LEFT);

    private final JoinKind kind;

    JoinType(JoinKind kind) {
        this.kind = kind;
    }

    JoinKind kind() {
        return kind;
    }
}
