/**
 * What the engine knows about each SQL type, in one descriptor a type. It lies below the vectors, so a descriptor is
 * plain data: the lanes, the text casts, the JDBC driver and the file formats each interpret their part of it.
 */
@NullMarked
package io.firepanda.internal.core.type;

import org.jspecify.annotations.NullMarked;
