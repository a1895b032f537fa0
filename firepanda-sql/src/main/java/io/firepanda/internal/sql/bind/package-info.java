/** Turns statements into commands. Each is put as an unbound query, and resolving that is left to the plan builder. */
@NullMarked
package io.firepanda.internal.sql.bind;

import org.jspecify.annotations.NullMarked;
