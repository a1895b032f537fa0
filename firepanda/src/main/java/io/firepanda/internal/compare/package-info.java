/** The first difference between two tables. It uses the session and display packages. */
@NullMarked
package io.firepanda.internal.compare;

import org.jspecify.annotations.NullMarked;
