package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.frame.Binning;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.WindowScopes;
import io.firepanda.internal.plan.function.SeriesFunctions;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Unbound;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.stream.IntStream;

/** The methods of {@link Expr} that give each row a value which depends on other rows. */
public abstract sealed class ExprWindows extends ExprAggregates permits Expr {
    ExprWindows() {}

    /**
     * This expression with its aggregates and window functions computed over a window, with a value for each row. As in
     * SQL, the rows then come out in no promised order, unless the verb also has an expression that keeps it.
     */
    public Expr over(Window window) {
        return windowed(window.over(), window.dependencies());
    }

    /**
     * This expression computed within the rows that have the same values in these columns, with a value for each row. With
     * no columns it is over all rows. As in SQL, the rows come out in no promised order, unless the expression follows the
     * frame's order, as {@link #shift} does. An {@code over} inside the expression divides each partition further.
     */
    public Expr over(String... partition) {
        return self().operand().anyMatch(WindowScopes::isOpen)
                ? overKeepingOrder(partition)
                : over(Window.ALL_ROWS.partitionBy(partition));
    }

    /** As {@link #over(String...)}, and the frame always keeps its order, at the cost of a sort. */
    public Expr overKeepingOrder(String... partition) {
        return windowed(WindowScopes.open(Window.ALL_ROWS.partitionBy(partition).over()), Dependencies.NONE);
    }

    /** The value so many rows before, or after for a negative number; NULL where there is no such row. */
    public Expr shift(long rows) {
        List<Unbound> arguments =
                List.of(self().operand(), Expr.of(Math.abs(rows)).operand());
        return self().wrap(WindowScopes.call(rows < 0 ? "lead" : "lag", arguments, Over.ALL_ROWS, false));
    }

    /** This value less that of the row before. */
    public Expr diff() {
        return diff(1);
    }

    /** This value less that of so many rows before. */
    public Expr diff(long rows) {
        return self().minus(shift(rows));
    }

    /** The change from the row before, as a fraction of that row's value: 0.05 for a rise of 5%. It is NULL beside a NULL. */
    public Expr pctChange() {
        return pctChange(1);
    }

    /** As {@link #pctChange()}, from so many rows before. */
    public Expr pctChange(long rows) {
        return self().div(shift(rows)).minus(1);
    }

    /** This value, or in place of NULL the last one before it. */
    public Expr fillNullForward() {
        return nearest("last_value", Window.UNBOUNDED_PRECEDING, 0);
    }

    /** As {@link #fillNullForward()}, from at most so many rows before. */
    public Expr fillNullForward(long limit) {
        return nearest("last_value", -positive(limit), 0);
    }

    /** This value, or in place of NULL the first one after it. */
    public Expr fillNullBackward() {
        return nearest("first_value", 0, Window.UNBOUNDED_FOLLOWING);
    }

    /** As {@link #fillNullBackward()}, from at most so many rows after. */
    public Expr fillNullBackward(long limit) {
        return nearest("first_value", 0, positive(limit));
    }

    /**
     * This number as a DOUBLE, with each NULL replaced from the straight line between the values before and after it. The rows count as
     * equally spaced. NULLs before the first value and after the last stay.
     */
    public Expr interpolate() {
        return series(SeriesFunctions.INTERPOLATE, Window.ALL_ROWS);
    }

    /** As {@link #interpolate}, with the rows ordered and spaced by a number or a time. Rows where that is NULL play no part. */
    public Expr interpolateBy(Expr key) {
        return series(SeriesFunctions.INTERPOLATE, Window.ALL_ROWS.orderBy(key), key);
    }

    /**
     * The exponentially weighted mean of each row and those before it: the value {@code k} rows back has the weight {@code (1 -
     * alpha)^k}. A NULL counts as a row, and gets the mean so far.
     *
     * @param alpha above 0 and at most 1. For a span of {@code n} rows it is {@code 2.0 / (n + 1)}
     */
    public Expr ewmMean(double alpha) {
        return series(SeriesFunctions.EWM_MEAN, Window.ALL_ROWS, alpha);
    }

    /**
     * As {@link #ewmMean(double)}, which adjusts.
     *
     * @param adjust if false, the mean starts at the first value and goes on as {@code (1 - alpha) * mean + alpha * value}
     */
    public Expr ewmMean(double alpha, boolean adjust) {
        return series(SeriesFunctions.EWM_MEAN, Window.ALL_ROWS, alpha, adjust);
    }

    /** The unbiased variance under the weights of {@link #ewmMean(double)}; NULL until there are two values. */
    public Expr ewmVar(double alpha) {
        return series(SeriesFunctions.EWM_VARIANCE, Window.ALL_ROWS, alpha);
    }

    /** As {@link #ewmVar(double)}, under the weights of {@link #ewmMean(double, boolean)}. */
    public Expr ewmVar(double alpha, boolean adjust) {
        return series(SeriesFunctions.EWM_VARIANCE, Window.ALL_ROWS, alpha, adjust);
    }

    /** The standard deviation: the square root of {@link #ewmVar(double)}. */
    public Expr ewmStd(double alpha) {
        return ewmVar(alpha).sqrt();
    }

    /** The square root of {@link #ewmVar(double, boolean)}. */
    public Expr ewmStd(double alpha, boolean adjust) {
        return ewmVar(alpha, adjust).sqrt();
    }

    /** This aggregate over each row and all before it, as in {@code max().cumulative()}. */
    public Expr cumulative() {
        return moving("cumulative", Window.ALL_ROWS.rowsBetween(Window.UNBOUNDED_PRECEDING, 0));
    }

    /** This aggregate over the last so many rows up to each, as in {@code avg().rolling(7)}. The first rows see fewer. */
    public Expr rolling(long rows) {
        return moving("rolling", lastRows(rows, 0));
    }

    /** As {@link #rolling(long)}, and NULL where the window has fewer than {@code minRows} values that are not NULL. */
    public Expr rolling(long rows, long minRows) {
        return movingWithMinimum(lastRows(rows, 0), atMost(minRows, rows));
    }

    /** As {@link #rolling(long, long)}, with each row in the middle of its window. An even window has one more row before it than after. */
    public Expr rollingCentered(long rows, long minRows) {
        return movingWithMinimum(lastRows(rows, (rows - 1) / 2), atMost(minRows, rows));
    }

    /**
     * This aggregate over the rows whose time is after each row's less {@code length}, and no later than that row's. The frame
     * need not be sorted.
     *
     * @param length a {@link Duration} or a {@link Period}
     */
    public Expr rolling(Expr time, TemporalAmount length) {
        return moving("rolling", Window.ALL_ROWS.orderBy(time).trailing(length));
    }

    /** As {@link #rolling(Expr, TemporalAmount)}, and NULL where the window has fewer than {@code minRows} values that are not NULL. */
    public Expr rolling(Expr time, TemporalAmount length, long minRows) {
        return movingWithMinimum(Window.ALL_ROWS.orderBy(time).trailing(length), minRows);
    }

    /** The place of this value in ascending order, as {@link SortOrder#rank} gives it. */
    public Expr rank() {
        return self().asc().rank();
    }

    /** As {@link #rank}, with no gap after a tie. */
    public Expr denseRank() {
        return self().asc().denseRank();
    }

    /** The place of this value in ascending order, with ties settled by a method. */
    public Expr rank(RankMethod method) {
        return self().asc().rank(method);
    }

    /** Whether another row has the same value. NULL counts as a value. */
    public Expr isDuplicated() {
        return amongEquals(
                        "count", Window.ALL_ROWS.rangeBetween(Window.UNBOUNDED_PRECEDING, Window.UNBOUNDED_FOLLOWING))
                .gt(1);
    }

    /** Whether no earlier row has the same value. NULL counts as a value. */
    public Expr isFirstDistinct() {
        return amongEquals("row_number", Window.ALL_ROWS).eq(1);
    }

    /**
     * The number of this value's bin, from 1, among so many that its quantiles divide. A bin holds its upper edge, so equal values share
     * a bin, and may leave another empty. NULL and NaN are in none.
     */
    public Expr qcut(int bins) {
        if (bins < 2 || bins > Binning.MAX_BINS) {
            throw new BindingException("qcut makes from 2 to " + Binning.MAX_BINS + " bins, not " + bins);
        }
        return qcut(
                IntStream.range(1, bins).mapToObj(edge -> edge / (double) bins).toList());
    }

    /** As {@link #qcut(int)}, with a label in place of each number. The result is an ENUM, which sorts as the bins do. */
    public Expr qcut(int bins, List<String> labels) {
        return labelled(qcut(bins), bins, labels);
    }

    /** As {@link #qcut(int)}, with the bins divided at these quantiles, such as 0.1 and 0.9. */
    public Expr qcut(List<Double> quantiles) {
        if (quantiles.isEmpty()) {
            throw new BindingException("qcut needs at least one quantile");
        }
        return series(SeriesFunctions.QUANTILE_BIN, Window.ALL_ROWS, quantiles);
    }

    /** As {@link #qcut(List)}, with one more label than there are quantiles. */
    public Expr qcut(List<Double> quantiles, List<String> labels) {
        return labelled(qcut(quantiles), quantiles.size() + 1, labels);
    }

    private Expr nearest(String function, long start, long end) {
        return self().wrap(WindowScopes.call(
                function,
                List.of(self().operand()),
                Window.ALL_ROWS.rowsBetween(start, end).over(),
                true));
    }

    private Expr moving(String method, Window window) {
        Unbound moving = WindowScopes.supply(self().tree(), window.over());
        if (moving.equals(self().tree())) {
            throw new BindingException(method + "() follows an aggregate, and " + this + " is none");
        }
        return new Expr(moving, self().dependencies().plus(window.dependencies()));
    }

    private Expr windowed(Over window, Dependencies more) {
        return self().operand().anyMatch(part -> WindowScopes.needsWindow(part) || WindowScopes.isWindow(part))
                ? new Expr(
                        WindowScopes.within(self().tree(), window),
                        self().dependencies().plus(more))
                : self().modify("over", more, old -> old.withOver(window));
    }

    private Expr series(String function, Window window, Object... others) {
        return Expr.combine(
                Lists.concat(List.of(self()), Expr.all(others)),
                parts -> WindowScopes.call(function, parts, window.over(), false));
    }

    private Expr amongEquals(String function, Window frame) {
        return self().wrap(WindowScopes.call(
                function, List.of(), frame.partitionBy(self()).over(), false));
    }

    private Expr movingWithMinimum(Window window, long minRows) {
        if (minRows < 0) {
            throw new BindingException("A rolling window's least number of rows cannot be negative");
        }
        ExprWindows guarded = new Expr(WindowScopes.requireRows(self().tree(), minRows), self().dependencies());
        return guarded.moving("rolling", window);
    }

    private static Window lastRows(long rows, long after) {
        if (rows < 1) {
            throw new BindingException("A rolling window needs at least one row, not " + rows);
        }
        return Window.ALL_ROWS.rowsBetween(1 - rows + after, after);
    }

    private static long positive(long limit) {
        if (limit < 1) {
            throw new BindingException("A fill's limit must be at least one row, not " + limit);
        }
        return limit;
    }

    private static long atMost(long minRows, long rows) {
        if (minRows > rows) {
            throw new BindingException("A rolling window of " + rows + " rows never has " + minRows);
        }
        return minRows;
    }

    private static Expr labelled(Expr number, int bins, List<String> labels) {
        return number.wrap(Binning.label(number.operand(), bins, labels));
    }
}
