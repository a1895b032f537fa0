/**
 * The two rewrites that every plan goes through, whatever is switched off: decorrelation, and keys for comma joins. They
 * use no statistics, so their result holds for any data.
 */
@NullMarked
package io.firepanda.internal.plan.lower;

import org.jspecify.annotations.NullMarked;
