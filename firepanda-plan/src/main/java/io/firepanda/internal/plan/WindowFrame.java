package io.firepanda.internal.plan;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of its partition that a window function sees. */
public record WindowFrame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
    /** SQL's frame when none is written: up to the current row's last peer. */
    public static final WindowFrame DEFAULT = new WindowFrame(
            Unit.RANGE, new Bound(Edge.UNBOUNDED_PRECEDING, null), new Bound(Edge.CURRENT_ROW, null), Exclusion.NONE);

    /** What offsets count. */
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** Where a frame starts or ends. */
    public enum Edge {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    /** What EXCLUDE takes out. */
    public enum Exclusion {
        NONE,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    /**
     * One end of a frame.
     *
     * @param offset only for PRECEDING and FOLLOWING. Under ROWS and GROUPS a BIGINT count. Under RANGE the boundary
     *     value itself, such as {@code key - 3}, of the same type as the one order key
     */
    public record Bound(Edge edge, @Nullable ExprId offset) {
        Bound map(UnaryOperator<ExprId> rewrite) {
            return offset == null ? this : new Bound(edge, rewrite.apply(offset));
        }
    }
}
