/** Maps keys to dense numbers, for grouping, DISTINCT and IN, and holds what joins share with them. Uses only vectors. */
@NullMarked
package io.firepanda.internal.core.hash;

import org.jspecify.annotations.NullMarked;
