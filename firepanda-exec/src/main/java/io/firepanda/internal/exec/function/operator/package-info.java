/** The kernels of the arithmetic and bitwise operators. */
@NullMarked
package io.firepanda.internal.exec.function.operator;

import org.jspecify.annotations.NullMarked;
