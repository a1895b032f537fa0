/**
 * Turns bound expressions into trees of vector operations. Laziness, as in CASE and in a filter's conjuncts, comes from
 * evaluating a subtree on a selection of the batch, so every kernel sees dense vectors. Uses the kernels and the plan.
 */
@NullMarked
package io.firepanda.internal.exec.expression;

import org.jspecify.annotations.NullMarked;
