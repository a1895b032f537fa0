package io.firepanda.internal.chart;

import org.jspecify.annotations.Nullable;

/** A kind of chart over some columns. */
public interface Plot {
    /** Reduces the rows to what a page of this size can show, with a series for each value of {@code by}. */
    Figure figure(ChartData data, @Nullable Variable by, Page page);
}
