package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a NULL by the point on the line between the known rows on either side. A row is known if neither its value nor its key is
 * NULL. Unlike {@link Fill}, it does not extrapolate, and so needs only the nearest known row beyond each end of a slice.
 *
 * @param keyColumn the column that has the rows' places on the line, or {@link #BY_POSITION}
 */
record Interpolation(int column, int keyColumn) implements SeriesFunction {
    static final int BY_POSITION = -1;

    // A summary is two points, each of three numbers: 1 if there is one, the bits of its value, and its key.
    private static final int BEFORE = 0;
    private static final int AFTER = 3;
    private static final int VALUE = 1;
    private static final int KEY = 2;
    private static final int POINT_LENGTH = 3;

    /** Some rows, the first of which is at {@code first} in the sorted input. */
    private record Points(DoubleVector values, @Nullable Vector keys, long first) {
        boolean hasKey(int row) {
            return keys == null || !keys.isNull(row);
        }

        boolean isKnown(int row) {
            return !values.isNull(row) && hasKey(row);
        }

        /** An integer, or the bits of a double. */
        long key(int row) {
            if (keys == null) {
                return first + row;
            }
            return keys instanceof DoubleVector doubles
                    ? Double.doubleToRawLongBits(doubles.values()[row])
                    : keys.asLongs().values()[row];
        }

        /** Integers are subtracted before they are rounded, unless their signs differ and that could overflow. */
        double distance(long from, long to) {
            if (keys instanceof DoubleVector) {
                return Double.longBitsToDouble(to) - Double.longBitsToDouble(from);
            }
            return (from ^ to) >= 0 ? (double) (to - from) : (double) to - (double) from;
        }

        void store(int row, long[] points, int point) {
            points[point] = 1;
            points[point + VALUE] = Double.doubleToRawLongBits(values.values()[row]);
            points[point + KEY] = key(row);
        }
    }

    @Override
    public List<long[]> summarize(RowSequence rows, List<WindowMorsel> slices, Workspace workspace) {
        List<long[]> summaries = new ArrayList<>();
        long[] nearest = new long[2 * POINT_LENGTH];
        long done = slices.get(0).partitions().from();
        for (WindowMorsel slice : slices) {
            workspace.execution().context().checkCancelled();
            findKnown(rows, done, slice.read().from(), nearest, BEFORE);
            done = slice.read().from();
            summaries.add(nearest.clone());
        }
        done = slices.get(0).partitions().to();
        for (int index = slices.size() - 1; index >= 0; index--) {
            workspace.execution().context().checkCancelled();
            findKnown(rows, slices.get(index).read().to(), done, nearest, AFTER);
            done = slices.get(index).read().to();
            System.arraycopy(nearest, AFTER, summaries.get(index), AFTER, POINT_LENGTH);
        }
        return summaries;
    }

    /** Stores the last known row of a range as the point BEFORE, or its first as the point AFTER. It reads a batch at a time. */
    private void findKnown(RowSequence rows, long from, long to, long[] nearest, int point) {
        for (long done = 0; done < to - from; done += Batch.CAPACITY) {
            int count = (int) Math.min(Batch.CAPACITY, to - from - done);
            long first = point == AFTER ? from + done : to - done - count;
            Points points = points(rows.read(first, first + count), first);
            for (int step = 0; step < count; step++) {
                int row = point == AFTER ? step : count - 1 - step;
                if (points.isKnown(row)) {
                    points.store(row, nearest, point);
                    return;
                }
            }
        }
    }

    private Points points(Batch rows, long first) {
        return new Points(
                rows.column(column).asDoubles(), keyColumn == BY_POSITION ? null : rows.column(keyColumn), first);
    }

    @Override
    public Vector compute(Partitions input, long @Nullable [] summary) {
        Points points = points(input.rows(), input.piece().read().from());
        if (!points.values.mayHaveNulls()) {
            return points.values;
        }
        DoubleVector out = new DoubleVector(DataType.DOUBLE);
        out.append(points.values);
        long[] edges = summary == null ? new long[2 * POINT_LENGTH] : summary;
        long[] ends = new long[2 * POINT_LENGTH];
        for (int start = 0; start < input.size(); start = input.partitions().end(start)) {
            fillPartition(points, start, input.cut(input.partitions().end(start)), edges, ends, out);
        }
        return out;
    }

    /** {@code edges} are the points beyond the rows, and {@code ends} is scratch for those around one gap. */
    private static void fillPartition(Points points, int start, int end, long[] edges, long[] ends, DoubleVector out) {
        for (int row = start; row < end; row++) {
            if (points.isKnown(row)) {
                continue;
            }
            int gap = row;
            while (row < end && !points.isKnown(row)) {
                row++;
            }
            if (gap > start) {
                points.store(gap - 1, ends, BEFORE);
            } else {
                System.arraycopy(edges, BEFORE, ends, BEFORE, POINT_LENGTH);
            }
            if (row < end) {
                points.store(row, ends, AFTER);
            } else {
                System.arraycopy(edges, AFTER, ends, AFTER, POINT_LENGTH);
            }
            if (ends[BEFORE] != 0 && ends[AFTER] != 0) {
                fillGap(points, gap, row, ends, out);
            }
        }
    }

    private static void fillGap(Points points, int from, int to, long[] ends, DoubleVector out) {
        double first = Double.longBitsToDouble(ends[BEFORE + VALUE]);
        double rise = Double.longBitsToDouble(ends[AFTER + VALUE]) - first;
        double span = points.distance(ends[BEFORE + KEY], ends[AFTER + KEY]);
        double slope = span == 0 ? 0 : rise / span;
        for (int row = from; row < to; row++) {
            if (points.hasKey(row)) {
                out.values()[row] = first + slope * points.distance(ends[BEFORE + KEY], points.key(row));
                out.clearNull(row);
            }
        }
    }
}
