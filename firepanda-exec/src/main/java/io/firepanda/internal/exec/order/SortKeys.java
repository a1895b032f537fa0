package io.firepanda.internal.exec.order;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The columns of a batch that it is sorted by, and their directions. */
public record SortKeys(List<Integer> columns, List<Direction> directions) {
    /** The first columns. */
    public static SortKeys leading(List<Direction> directions) {
        return new SortKeys(IntStream.range(0, directions.size()).boxed().toList(), directions);
    }

    public static SortKeys ascending(List<Integer> columns) {
        return new SortKeys(columns, Collections.nCopies(columns.size(), Direction.ASCENDING));
    }

    /** With a last, ascending key. */
    public SortKeys then(int column) {
        return new SortKeys(
                Lists.concat(columns, List.of(column)), Lists.concat(directions, List.of(Direction.ASCENDING)));
    }

    public int size() {
        return columns.size();
    }

    public Vector[] of(Batch batch) {
        return columns.stream().map(batch::column).toArray(Vector[]::new);
    }

    public int compare(Vector[] left, int leftRow, Vector[] right, int rightRow) {
        int order = 0;
        for (int key = 0; key < size() && order == 0; key++) {
            order = directions.get(key).compare(left[key], leftRow, right[key], rightRow);
        }
        return order;
    }
}
