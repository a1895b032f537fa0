/** Loops that use the Vector API, where the JVM was started with it. Core finds them by {@code ServiceLoader}. */
@NullMarked
package io.firepanda.internal.simd;

import org.jspecify.annotations.NullMarked;
