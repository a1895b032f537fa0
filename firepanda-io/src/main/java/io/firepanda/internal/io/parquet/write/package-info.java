/** Writes Parquet: rows are gathered into a row group, taken apart into leaves, and then coded as version 1 pages. */
@NullMarked
package io.firepanda.internal.io.parquet.write;

import org.jspecify.annotations.NullMarked;
