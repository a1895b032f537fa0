/** Between Java objects and the engine's values. Every conversion is exact, or fails. */
@NullMarked
package io.firepanda.internal.values;

import org.jspecify.annotations.NullMarked;
