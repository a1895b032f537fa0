/** Delta Lake tables: their rows, and changes to them. Uses the log, and the Parquet reader and writer. */
@NullMarked
package io.firepanda.internal.delta;

import org.jspecify.annotations.NullMarked;
