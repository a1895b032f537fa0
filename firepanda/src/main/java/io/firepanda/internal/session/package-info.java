/** The state of an instance: named frames, settings, and the path from a bound statement to its result. */
@NullMarked
package io.firepanda.internal.session;

import org.jspecify.annotations.NullMarked;
