/** The types of columns and the shapes of frames. They are DuckDB's, and print as DuckDB prints them. */
@NullMarked
package io.firepanda.types;

import org.jspecify.annotations.NullMarked;
