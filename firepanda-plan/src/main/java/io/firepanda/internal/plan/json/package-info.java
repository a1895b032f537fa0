/** Writes and reads plans as JSON. The format is released and versioned: {@code docs/plans.md} describes it. */
@NullMarked
package io.firepanda.internal.plan.json;

import org.jspecify.annotations.NullMarked;
