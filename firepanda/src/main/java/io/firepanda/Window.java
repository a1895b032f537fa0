package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.TimeSeries;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.Interval;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a function sees through {@link Expr#over}. Without a frame these are the partition up to the current
 * row's last peer, or all of it if it has no order.
 *
 * <p>A frame's ends are offsets from the current row: negative before it, 0 at it, and positive after it.
 */
public final class Window {
    /** As the start of a frame: the start of the partition. */
    public static final long UNBOUNDED_PRECEDING = Long.MIN_VALUE;

    /** As the end of a frame: the end of the partition. */
    public static final long UNBOUNDED_FOLLOWING = Long.MAX_VALUE;

    static final Window ALL_ROWS = new Window(Over.ALL_ROWS, Dependencies.NONE);

    private final Over over;
    private final Dependencies dependencies;

    private Window(Over over, Dependencies dependencies) {
        this.over = over;
        this.dependencies = dependencies;
    }

    /** Partitions by these columns. */
    public Window partitionBy(String... names) {
        return partitionBy(Stream.of(names).map(Exprs::col).toArray(Expr[]::new));
    }

    /** Partitions by these expressions. */
    public Window partitionBy(Expr... keys) {
        return new Window(
                new Over(null, Expr.operands(List.of(keys)), over.order(), over.frame()),
                dependencies.plus(Expr.dependencies(List.of(keys))));
    }

    /** Orders each partition. */
    public Window orderBy(Sortable... keys) {
        return new Window(
                new Over(null, over.partition(), SortOrder.orderings(keys), over.frame()),
                dependencies.plus(SortOrder.dependencies(keys)));
    }

    /** A frame of rows. */
    public Window rowsBetween(long start, long end) {
        return framed(WindowFrame.Unit.ROWS, start, end);
    }

    /** A frame of the rows whose one order key, a number, is within these distances of the current row's. */
    public Window rangeBetween(long start, long end) {
        return framed(WindowFrame.Unit.RANGE, start, end);
    }

    /** A frame of groups of peers. */
    public Window groupsBetween(long start, long end) {
        return framed(WindowFrame.Unit.GROUPS, start, end);
    }

    /** The rows less than a length of time before the current one. Times are in microseconds, so one less leaves out the edge. */
    Window trailing(TemporalAmount length) {
        Interval span = TimeSeries.positive(length);
        Unbound distance = Expr.of(new Interval(span.months(), span.days(), span.micros() - 1))
                .operand();
        Over.Frame frame = new Over.Frame(
                WindowFrame.Unit.RANGE,
                WindowFrame.Edge.PRECEDING,
                distance,
                WindowFrame.Edge.CURRENT_ROW,
                null,
                WindowFrame.Exclusion.NONE);
        return new Window(new Over(null, over.partition(), over.order(), frame), dependencies);
    }

    Over over() {
        return over;
    }

    Dependencies dependencies() {
        return dependencies;
    }

    private Window framed(WindowFrame.Unit unit, long start, long end) {
        if (start > end || start == UNBOUNDED_FOLLOWING || end == UNBOUNDED_PRECEDING) {
            throw new BindingException("A window frame cannot start after its end");
        }
        Over.Frame frame = new Over.Frame(
                unit, edge(start), distance(start), edge(end), distance(end), WindowFrame.Exclusion.NONE);
        return new Window(new Over(null, over.partition(), over.order(), frame), dependencies);
    }

    private static WindowFrame.Edge edge(long offset) {
        if (offset == UNBOUNDED_PRECEDING || offset == UNBOUNDED_FOLLOWING) {
            return offset < 0 ? WindowFrame.Edge.UNBOUNDED_PRECEDING : WindowFrame.Edge.UNBOUNDED_FOLLOWING;
        }
        return offset < 0
                ? WindowFrame.Edge.PRECEDING
                : offset == 0 ? WindowFrame.Edge.CURRENT_ROW : WindowFrame.Edge.FOLLOWING;
    }

    private static @Nullable Unbound distance(long offset) {
        long size = Math.abs(offset);
        return offset == 0 || offset == UNBOUNDED_PRECEDING || offset == UNBOUNDED_FOLLOWING
                ? null
                : new Unbound.Literal(size == (int) size ? Value.integer((int) size) : Value.bigint(size));
    }
}
