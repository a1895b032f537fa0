/**
 * A recursive-descent parser for DuckDB's dialect, with a class for each part of the grammar. Queries come out as the
 * plan module's unbound trees, with syntactic sugar already reduced to calls. It never backtracks.
 */
@NullMarked
package io.firepanda.internal.sql.parse;

import org.jspecify.annotations.NullMarked;
