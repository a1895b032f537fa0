/**
 * Cuts an optimized plan into stages where rows must move. A stage runs as soon as it is cut, so each choice above it rests on real
 * sizes.
 */
@NullMarked
package io.firepanda.internal.spark.plan;

import org.jspecify.annotations.NullMarked;
