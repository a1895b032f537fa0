/** Writes Parquet: rows are taken apart into leaves, buffered for a row group, and then coded as version 1 pages. */
@NullMarked
package io.firepanda.internal.io.parquet.write;

import org.jspecify.annotations.NullMarked;
