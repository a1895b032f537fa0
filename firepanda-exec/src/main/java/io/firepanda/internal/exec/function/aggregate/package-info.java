/** The accumulators of {@code count}, {@code sum}, {@code avg}, {@code min} and {@code max}, which most queries spend their time in. */
@NullMarked
package io.firepanda.internal.exec.function.aggregate;

import org.jspecify.annotations.NullMarked;
