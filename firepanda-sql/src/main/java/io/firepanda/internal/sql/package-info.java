/** The SQL door: text in, commands with logical plans out. It runs nothing, and uses only core and plan. */
@NullMarked
package io.firepanda.internal.sql;

import org.jspecify.annotations.NullMarked;
