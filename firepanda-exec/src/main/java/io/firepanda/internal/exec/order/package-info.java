/** Sorts vectors that are in memory, for operators and functions alike. Knows nothing of pipelines. */
@NullMarked
package io.firepanda.internal.exec.order;

import org.jspecify.annotations.NullMarked;
