/**
 * The one resolver. {@link io.firepanda.internal.plan.build.PlanBuilder} turns an unbound query, from SQL or from the
 * dataframe API, into a logical plan: it resolves names, chooses types and casts, and places each subquery, aggregate,
 * window and unnest.
 */
@NullMarked
package io.firepanda.internal.plan.build;

import org.jspecify.annotations.NullMarked;
