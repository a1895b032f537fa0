/** Races against DuckDB, and JMH benchmarks of kernels. This is the only main code that uses DuckDB. */
@NullMarked
package io.firepanda.internal.benchmarks;

import org.jspecify.annotations.NullMarked;
