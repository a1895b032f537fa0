package io.firepanda.internal.plan;

import org.jspecify.annotations.Nullable;

/** What a join makes of its matching pairs. Unless a kind says otherwise, the schema is the left's and then the right's. */
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /** Left rows that have a match. */
    SEMI,
    /** Left rows that have none. */
    ANTI,
    /** NOT IN: left rows whose {@link #MARK} would be false. */
    NULL_AWARE_ANTI,
    /** Left rows and a BOOLEAN: true if the comparison is true for a match, else NULL if it is NULL for one, else false. */
    MARK,
    /** A left join that raises if a left row has two matches. */
    SINGLE,
    /** Right rows that have a match. */
    RIGHT_SEMI,
    /** Right rows that have none. */
    RIGHT_ANTI,
    /** Each left row with the one match that is nearest under the comparison, if there is one. */
    ASOF,
    /** As {@link #ASOF}, keeping left rows without a match. */
    ASOF_LEFT;

    public boolean outputsLeft() {
        return this != RIGHT_SEMI && this != RIGHT_ANTI;
    }

    public boolean outputsRight() {
        return this != SEMI && this != ANTI && this != NULL_AWARE_ANTI && this != MARK;
    }

    /** Whether a left row without a match comes out with NULLs on the right. */
    public boolean padsRight() {
        return this == LEFT || this == FULL || this == SINGLE || this == ASOF_LEFT;
    }

    /** Whether a right row without a match comes out with NULLs on the left. */
    public boolean padsLeft() {
        return this == RIGHT || this == FULL;
    }

    /** Whether a left row without a match has no effect on the result. */
    public boolean dropsUnmatchedLeft() {
        return this == INNER || this == RIGHT || this == SEMI || this == ASOF || !outputsLeft();
    }

    /** Whether a right row without a match has no effect on the result. */
    public boolean dropsUnmatchedRight() {
        return !padsLeft() && this != RIGHT_ANTI;
    }

    /** Whether the right input may read the left: true if each left row's result depends only on its own matches. */
    public boolean canBeDependent() {
        return outputsLeft() && !padsLeft() && this != ASOF && this != ASOF_LEFT;
    }

    /** The kind that gives the same rows with the inputs swapped, if there is one. */
    public @Nullable JoinKind mirrored() {
        return switch (this) {
            case INNER, FULL -> this;
            case LEFT -> RIGHT;
            case RIGHT -> LEFT;
            case SEMI -> RIGHT_SEMI;
            case ANTI -> RIGHT_ANTI;
            case RIGHT_SEMI -> SEMI;
            case RIGHT_ANTI -> ANTI;
            case NULL_AWARE_ANTI, MARK, SINGLE, ASOF, ASOF_LEFT -> null;
        };
    }
}
