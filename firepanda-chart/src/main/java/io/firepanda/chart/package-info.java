/**
 * Charts of frames, as SVG and PNG. Start at {@link io.firepanda.chart.Charts}.
 */
@NullMarked
package io.firepanda.chart;

import org.jspecify.annotations.NullMarked;
