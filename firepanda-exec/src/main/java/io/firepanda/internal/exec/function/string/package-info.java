/** The kernels of functions on text and blobs. The common ones work on UTF-8 in place. */
@NullMarked
package io.firepanda.internal.exec.function.string;

import org.jspecify.annotations.NullMarked;
