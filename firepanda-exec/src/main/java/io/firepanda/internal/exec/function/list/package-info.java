/** The kernels of functions on lists. */
@NullMarked
package io.firepanda.internal.exec.function.list;

import org.jspecify.annotations.NullMarked;
