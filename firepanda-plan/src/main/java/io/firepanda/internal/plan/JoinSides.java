package io.firepanda.internal.plan;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which input of a join an expression reads. */
public record JoinSides(ExprArena exprs, Set<ColumnId> left, Set<ColumnId> right) {
    public JoinSides(PlanArena arena, NodeId left, NodeId right) {
        this(arena.exprs(), arena.columnIds(left), arena.columnIds(right));
    }

    public boolean readsLeft(ExprId id) {
        return exprs.readsAny(id, left);
    }

    public boolean readsRight(ExprId id) {
        return exprs.readsAny(id, right);
    }

    /** A comparison of an expression of one side with one of the other, turned left side first; otherwise null. */
    public BoundExpr.@Nullable Comparison across(ExprId condition) {
        if (!(exprs.get(condition) instanceof BoundExpr.Comparison comparison)) {
            return null;
        }
        if (splits(comparison.left(), comparison.right())) {
            return comparison;
        }
        return splits(comparison.right(), comparison.left()) ? comparison.flipped() : null;
    }

    /** The condition as a hash key, left side first, or null if it is not an equality between the sides. */
    public BoundExpr.@Nullable Comparison key(ExprId condition) {
        BoundExpr.Comparison comparison = across(condition);
        return comparison != null && comparison.op().isEquality() ? comparison : null;
    }

    private boolean splits(ExprId first, ExprId second) {
        return readsLeft(first) && !readsRight(first) && readsRight(second) && !readsLeft(second);
    }
}
