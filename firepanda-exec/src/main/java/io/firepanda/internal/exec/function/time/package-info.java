/** The kernels of functions on dates, times, timestamps and intervals. */
@NullMarked
package io.firepanda.internal.exec.function.time;

import org.jspecify.annotations.NullMarked;
