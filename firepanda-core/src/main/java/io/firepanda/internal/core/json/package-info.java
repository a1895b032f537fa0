/** JSON text: its validation, an index of its values, and paths into it. */
@NullMarked
package io.firepanda.internal.core.json;

import org.jspecify.annotations.NullMarked;
