/** Splits SQL text into tokens, and points at places in it. */
@NullMarked
package io.firepanda.internal.sql.lex;

import org.jspecify.annotations.NullMarked;
