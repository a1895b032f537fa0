/** The kernels of CAST and TRY_CAST. */
@NullMarked
package io.firepanda.internal.exec.function.cast;

import org.jspecify.annotations.NullMarked;
