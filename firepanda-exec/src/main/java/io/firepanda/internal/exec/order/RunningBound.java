package io.firepanda.internal.exec.order;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.ColumnStatistics;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The first key of the worst row that a top-n still wants. Its workers tighten it, and the scan below leaves out
 * the splits that lie wholly behind it.
 */
public final class RunningBound {
    private final Direction direction;
    private volatile @Nullable Value bound;

    public RunningBound(Direction direction) {
        this.direction = direction;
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
        return known != null && best != null && compare(best, known) > 0;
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
