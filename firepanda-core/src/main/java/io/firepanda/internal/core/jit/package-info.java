/** Tells the JIT what to compile apart and what together. Uses nothing else of the engine. */
@NullMarked
package io.firepanda.internal.core.jit;

import org.jspecify.annotations.NullMarked;
