package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.SizeLimits;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lays a grid over rows that are sorted by time, and gives each row the list of the points since the row before, up to and with its own
 * time. A row that repeats a time on the grid gets that point again. A row whose time is NULL or infinite gets none.
 *
 * <p>The grid starts at the partition's first time. Point {@code k} is that origin plus {@code k} steps at once, so that monthly steps
 * from 31 January come back to the 31st.
 */
final class TimeGrid implements SeriesFunction {
    // A summary has the origin and the latest time before a slice.
    private static final int ORIGIN = 0;
    private static final int LATEST = 1;

    /** No time at all. */
    private static final long NONE = Long.MIN_VALUE;

    private final int column;
    private final DataType type;
    private final Interval step;
    private final ZoneId zone;
    private final long infinity;

    /** The step in the type's own unit, or 0 if the calendar makes steps differ in length. */
    private final long stride;

    TimeGrid(int column, DataType type, Interval step, ZoneId sessionZone) {
        boolean isDate = type.equals(DataType.DATE);
        this.column = column;
        this.type = type;
        this.step = step;
        this.zone = type.equals(DataType.TIMESTAMPTZ) ? sessionZone : ZoneOffset.UTC;
        this.infinity = isDate ? Dates.INFINITY : Timestamps.INFINITY;
        if (step.months() != 0 || (step.days() != 0 && !zone.getRules().isFixedOffset())) {
            this.stride = 0;
        } else {
            this.stride = isDate
                    ? step.days() + step.micros() / Timestamps.MICROS_PER_DAY
                    : Timestamps.plus(0, 0, step.days(), step.micros());
        }
    }

    @Override
    public List<long[]> summarize(RowSequence rows, List<WindowMorsel> slices, Workspace workspace) {
        List<long[]> summaries = new ArrayList<>();
        long origin = NONE;
        long latest = NONE;
        long done = slices.get(0).partitions().from();
        for (WindowMorsel slice : slices) {
            workspace.execution().context().checkCancelled();
            if (slice.read().from() > done) {
                LongVector times =
                        rows.read(done, slice.read().from()).column(column).asLongs();
                for (int row = 0; origin == NONE && row < times.size(); row++) {
                    origin = isFinite(times, row) ? times.values()[row] : NONE;
                }
                latest = Math.max(latest, latest(times));
                done = slice.read().from();
            }
            summaries.add(new long[] {origin, latest});
        }
        return summaries;
    }

    private long latest(LongVector times) {
        long latest = NONE;
        for (int row = 0; row < times.size(); row++) {
            if (isFinite(times, row) && times.values()[row] > latest) {
                latest = times.values()[row];
            }
        }
        return latest;
    }

    @Override
    public Vector compute(Partitions input, long @Nullable [] summary) {
        LongVector times = input.rows().column(column).asLongs();
        ListVector out = new ListVector(DataType.list(type));
        out.reset(input.size());
        out.elements().expectRows(input.size());
        long origin = summary == null ? NONE : summary[ORIGIN];
        long index = summary == null || origin == NONE ? 0 : pointsUpTo(origin, summary[LATEST]);
        for (int start = 0; start < input.size(); start = input.partitions().end(start)) {
            fill(times, start, input.cut(input.partitions().end(start)), origin, index, out);
        }
        return out;
    }

    /** {@code firstIndex} points have been given to earlier rows, if there is a {@code knownOrigin}. */
    private void fill(LongVector times, int from, int to, long knownOrigin, long firstIndex, ListVector out) {
        LongVector points = out.elements().asLongs();
        int count = points.size();
        long origin = knownOrigin;
        long index = firstIndex;
        long last = index == 0 ? NONE : point(origin, index - 1);
        long next = point(origin, index);
        for (int row = from; row < to; row++) {
            int start = count;
            if (isFinite(times, row)) {
                long time = times.values()[row];
                if (origin == NONE) {
                    origin = time;
                    next = time;
                } else if (time == last) {
                    count = add(points, count, time);
                }
                while (next <= time) {
                    // Two points fall together where a zone has skipped a whole day.
                    count = next == last ? count : add(points, count, next);
                    last = next;
                    index++;
                    next = stride != 0 && last < Long.MAX_VALUE - stride ? last + stride : point(origin, index);
                }
            }
            out.setView(row, start, count - start);
        }
        points.resize(count);
    }

    /** The vector's size runs ahead of {@code count}, a batch at a time. */
    private static int add(LongVector points, int count, long point) {
        if (count == points.size()) {
            points.resize(SizeLimits.elements(count + 1.0) + Math.min(count, Batch.CAPACITY));
        }
        points.values()[count] = point;
        return count + 1;
    }

    /** How many points are at or before a time that is not before the origin. */
    private long pointsUpTo(long origin, long time) {
        long reached = 0;
        for (long jump = 1; jump > 0; ) {
            if (point(origin, reached + jump) <= time) {
                reached += jump;
                jump *= 2;
            } else {
                jump /= 2;
            }
        }
        return reached + 1;
    }

    private long point(long origin, long index) {
        if (index == 0) {
            return origin;
        } else if (stride != 0) {
            // The room above the origin is unsigned, as it may be more than a long holds.
            return Long.compareUnsigned(index, Long.divideUnsigned(Long.MAX_VALUE - origin, stride)) > 0
                    ? Long.MAX_VALUE
                    : origin + index * stride;
        } else if (type.equals(DataType.DATE)) {
            return Dates.plusMonths(origin, index * step.months())
                    + index * (step.days() + step.micros() / Timestamps.MICROS_PER_DAY);
        }
        return TimeZones.plus(origin, index * step.months(), index * step.days(), index * step.micros(), zone);
    }

    private boolean isFinite(LongVector times, int row) {
        return !times.isNull(row) && Math.abs(times.values()[row]) != infinity;
    }
}
