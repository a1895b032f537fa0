package io.firepanda.internal.exec.window;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.function.SeriesFunctions;
import io.firepanda.types.Interval;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The kernel of one of {@link SeriesFunctions}. All that a slice of a long partition needs of the other rows is a few numbers, which
 * are found beforehand. Slices then run in parallel, and need not be in memory together.
 */
sealed interface SeriesFunction permits ExponentialWeighting, Interpolation, QuantileBins, TimeGrid {
    /** The kernel of a call, or null if it is of another kind. */
    static @Nullable SeriesFunction of(WindowCall window, WindowPass pass) {
        List<ExprId> arguments = window.call().arguments();
        return switch (window.call().function()) {
            case SeriesFunctions.EWM_MEAN, SeriesFunctions.EWM_VARIANCE ->
                new ExponentialWeighting(
                        pass.position(arguments.get(0)),
                        (Double) option(arguments.get(1), pass),
                        arguments.size() < 3 || (Long) option(arguments.get(2), pass) != 0,
                        window.call().function().equals(SeriesFunctions.EWM_VARIANCE));
            case SeriesFunctions.INTERPOLATE ->
                new Interpolation(
                        pass.position(arguments.get(0)),
                        arguments.size() < 2 ? Interpolation.BY_POSITION : pass.position(arguments.get(1)));
            case SeriesFunctions.QUANTILE_BIN ->
                new QuantileBins(
                        pass.position(arguments.get(0)),
                        Lists.map((List<?>) option(arguments.get(1), pass), Double.class::cast));
            case SeriesFunctions.TIME_GRID ->
                new TimeGrid(
                        pass.position(arguments.get(0)),
                        window.call().type().elementType(),
                        (Interval) option(arguments.get(1), pass),
                        pass.execution().context().settings().timeZone());
            default -> null;
        };
    }

    private static Object option(ExprId constant, WindowPass pass) {
        return requireNonNull(
                requireNonNull(pass.execution().exprs().constantValue(constant)).payload());
    }

    /** For each slice of one partition, in order, the numbers that stand for the rows which it does not read. */
    List<long[]> summarize(RowSequence rows, List<WindowMorsel> slices, Workspace workspace);

    /** The results for whole partitions, or for a slice with its summary. */
    Vector compute(Partitions input, long @Nullable [] summary);
}
