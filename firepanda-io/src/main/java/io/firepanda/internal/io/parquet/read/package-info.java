/** Reads Parquet: a row group is a morsel, whose projected columns are decoded page by page into vectors. */
@NullMarked
package io.firepanda.internal.io.parquet.read;

import org.jspecify.annotations.NullMarked;
