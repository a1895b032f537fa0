/** Rows that an operator holds between pipelines, and the sinks that collect a flow's rows in order. */
@NullMarked
package io.firepanda.internal.exec.rows;

import org.jspecify.annotations.NullMarked;
