/** The accumulators of the aggregates beyond count, sum, avg, min and max. */
@NullMarked
package io.firepanda.internal.exec.function.statistic;

import org.jspecify.annotations.NullMarked;
