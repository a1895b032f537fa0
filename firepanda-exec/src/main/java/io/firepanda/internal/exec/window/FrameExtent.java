package io.firepanda.internal.exec.window;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.function.SeriesFunctions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a call needs to be computed on a slice of a partition.
 *
 * @param rows how many rows it reads on either side of the current one, not counting what an {@link PartitionSummary} sums up
 * @param summarized the aggregate that stands for it, if its frame may reach the edge of the partition or of the peers
 */
record FrameExtent(long rows, @Nullable AggregateCall summarized) {
    /** The reach of a call that needs its whole partition. */
    static final FrameExtent WHOLE = new FrameExtent(Long.MAX_VALUE, null);

    private static final Set<String> RANKING =
            Set.of("row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile");

    /** The aggregates whose state does not grow with their rows. */
    private static final Set<String> COMPACT = Set.of(
            "count",
            "sum",
            "avg",
            "min",
            "max",
            "first",
            "last",
            "any_value",
            "bool_and",
            "bool_or",
            "arg_min",
            "arg_max",
            "var_pop",
            "var_samp",
            "stddev_pop",
            "stddev_samp",
            "covar_pop",
            "covar_samp",
            "corr");

    static FrameExtent of(WindowCall window, ExprArena exprs) {
        AggregateCall call = window.call();
        String function = call.function();
        WindowFrame frame = window.frame();
        if (!call.order().isEmpty() || function.equals("fill")) {
            return WHOLE;
        } else if (RANKING.contains(function) || SeriesFunctions.NAMES.contains(function)) {
            return new FrameExtent(0, null);
        } else if (function.equals("lag") || function.equals("lead")) {
            return window.ignoreNulls()
                    ? WHOLE
                    : new FrameExtent(
                            call.arguments().size() < 2
                                    ? 1
                                    : constant(call.arguments().get(1), exprs),
                            null);
        } else if (frame.exclusion() != WindowFrame.Exclusion.NONE) {
            return WHOLE;
        }
        long rows = Math.max(offset(frame, frame.start(), exprs), offset(frame, frame.end(), exprs));
        if (frame.unit() == WindowFrame.Unit.ROWS
                && frame.start().edge() != WindowFrame.Edge.UNBOUNDED_PRECEDING
                && frame.end().edge() != WindowFrame.Edge.UNBOUNDED_FOLLOWING) {
            return new FrameExtent(rows, null);
        } else if (function.equals("first_value") || function.equals("last_value")) {
            return new FrameExtent(
                    rows,
                    AggregateCall.plain(
                            function.equals("first_value") ? "first" : "last", call.arguments(), call.type()));
        }
        return COMPACT.contains(function) && !call.distinct() ? new FrameExtent(rows, call) : WHOLE;
    }

    private static long offset(WindowFrame frame, WindowFrame.Bound bound, ExprArena exprs) {
        if (bound.offset() == null) {
            return 0;
        }
        return frame.unit() == WindowFrame.Unit.ROWS ? constant(requireNonNull(bound.offset()), exprs) : Long.MAX_VALUE;
    }

    private static long constant(ExprId offset, ExprArena exprs) {
        Value value = exprs.constantValue(offset);
        return value != null && value.payload() instanceof Long rows && rows != Long.MIN_VALUE
                ? Math.abs(rows)
                : Long.MAX_VALUE;
    }
}
