/**
 * A {@code Plot} reduces a frame to a {@code Figure}, in the engine and through the public API.
 * {@code FigureLayout} makes a {@code Picture} of that, which is written as SVG or PNG.
 */
@NullMarked
package io.firepanda.internal.chart;

import org.jspecify.annotations.NullMarked;
