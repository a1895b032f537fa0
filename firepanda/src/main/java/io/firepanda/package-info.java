/** Dataframes and SQL in one engine. Start at {@link io.firepanda.Firepanda}, and import {@link io.firepanda.Exprs} statically. */
@NullMarked
package io.firepanda;

import org.jspecify.annotations.NullMarked;
