/** JSON Lines, and JSON arrays of records. Uses core, Jackson, and the format and text packages. */
@NullMarked
package io.firepanda.internal.io.json;

import org.jspecify.annotations.NullMarked;
