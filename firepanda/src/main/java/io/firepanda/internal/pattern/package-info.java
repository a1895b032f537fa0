/** Java's date patterns and regex replacements, translated for the SQL functions. It uses only unbound expressions. */
@NullMarked
package io.firepanda.internal.pattern;

import org.jspecify.annotations.NullMarked;
