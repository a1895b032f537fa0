/** Bound statements. Uses neither the parser nor the binder. */
@NullMarked
package io.firepanda.internal.sql.command;

import org.jspecify.annotations.NullMarked;
