/** The kernels of the JSON functions. */
@NullMarked
package io.firepanda.internal.exec.function.json;

import org.jspecify.annotations.NullMarked;
