/** What a file format implements, and what it is handed. Uses only core. */
@NullMarked
package io.firepanda.internal.io.format;

import org.jspecify.annotations.NullMarked;
