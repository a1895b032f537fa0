package io.firepanda.internal.exec.order;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.plan.NodeId;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The first key of the worst row that a top-n still wants, or a minimum or maximum so far. Workers tighten it, and the scan
 * below leaves out the splits that lie wholly behind it.
 */
public final class RunningBound {
    private final NodeId scan;
    private final int column;
    private final Direction direction;
    private final boolean wantsTies;
    private volatile @Nullable Value bound;

    /** For a position in the source of a Get. {@code wantsTies} says whether a row that only equals the bound can matter. */
    public RunningBound(NodeId scan, int column, Direction direction, boolean wantsTies) {
        this.scan = scan;
        this.column = column;
        this.direction = direction;
        this.wantsTies = wantsTies;
    }

    public NodeId scan() {
        return scan;
    }

    public int column() {
        return column;
    }

    /** Says that enough rows have been found whose key is this one or better. */
    public synchronized void tighten(Value key) {
        Value known = bound;
        if (!key.isNull() && (known == null || compare(key, known) < 0)) {
            bound = key;
        }
    }

    /** Whether no row with these statistics is wanted. */
    public boolean excludes(ColumnStatistics statistics) {
        Value known = bound;
        Value best = best(statistics);
        return known != null && best != null && compare(best, known) >= (wantsTies ? 1 : 0);
    }

    /**
     * The order in which to read splits, so that the bound tightens soonest. Those whose best key is unknown come
     * first.
     */
    public Comparator<ColumnStatistics> mostPromisingFirst() {
        return Comparator.comparing(this::best, Comparator.nullsFirst(this::compare));
    }

    private @Nullable Value best(ColumnStatistics statistics) {
        if (direction.nullsFirst() && statistics.nullCount() != 0) {
            return null;
        }
        return direction.descending() ? statistics.max() : statistics.min();
    }

    private int compare(Value left, Value right) {
        return direction.descending() ? right.compareWith(left) : left.compareWith(right);
    }
}
