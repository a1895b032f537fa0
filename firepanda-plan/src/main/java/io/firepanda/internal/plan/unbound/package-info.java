/**
 * Queries as they were written: immutable trees of names, with no types and no arena. The SQL parser and the dataframe
 * verbs both make these, and {@code PlanBuilder} alone gives them meaning.
 */
@NullMarked
package io.firepanda.internal.plan.unbound;

import org.jspecify.annotations.NullMarked;
