package io.firepanda.internal.exec.order;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.SortKey;
import java.io.Serializable;
import java.util.List;

/** How one sort key is ordered. */
public record Direction(boolean descending, boolean nullsFirst) implements Serializable {
    public static final Direction ASCENDING = new Direction(false, false);

    public static List<Direction> of(List<SortKey> keys) {
        return keys.stream()
                .map(key -> new Direction(key.descending(), key.nullsFirst()))
                .toList();
    }

    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        int order = left.compare(leftRow, right, rightRow);
        boolean reversed = left.isNull(leftRow) || right.isNull(rightRow) ? nullsFirst : descending;
        return reversed ? -order : order;
    }
}
