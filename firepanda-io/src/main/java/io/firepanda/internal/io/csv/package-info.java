/** CSV as people save it. Uses core, and the format and text packages. */
@NullMarked
package io.firepanda.internal.io.csv;

import org.jspecify.annotations.NullMarked;
