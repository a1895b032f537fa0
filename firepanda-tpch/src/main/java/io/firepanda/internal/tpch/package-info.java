/** TPC-H: its data, generated straight into frames, and its 22 queries through both doors. */
@NullMarked
package io.firepanda.internal.tpch;

import org.jspecify.annotations.NullMarked;
