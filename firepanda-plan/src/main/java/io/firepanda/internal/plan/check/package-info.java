/** Checks that a plan is well formed: after each rewrite when assertions are on, and always when one is loaded. */
@NullMarked
package io.firepanda.internal.plan.check;

import org.jspecify.annotations.NullMarked;
