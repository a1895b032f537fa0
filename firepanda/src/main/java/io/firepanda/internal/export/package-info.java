/** Writes frames to the tables of other databases, through JDBC. It may use the conversions to Java objects. */
@NullMarked
package io.firepanda.internal.export;

import org.jspecify.annotations.NullMarked;
