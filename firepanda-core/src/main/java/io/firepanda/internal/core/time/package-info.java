/** The proleptic Gregorian calendar on plain numbers: dates are days and timestamps microseconds since 1970. */
@NullMarked
package io.firepanda.internal.core.time;

import org.jspecify.annotations.NullMarked;
