/** Prints plans as EXPLAIN text. The format is released: {@code docs/plans.md} describes it. */
@NullMarked
package io.firepanda.internal.plan.explain;

import org.jspecify.annotations.NullMarked;
