/** The kernels of functions on numbers. */
@NullMarked
package io.firepanda.internal.exec.function.math;

import org.jspecify.annotations.NullMarked;
