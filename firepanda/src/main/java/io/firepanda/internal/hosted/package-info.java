/** Adapts the sources and table functions of {@code io.firepanda.source} to the engine's own contracts. */
@NullMarked
package io.firepanda.internal.hosted;

import org.jspecify.annotations.NullMarked;
