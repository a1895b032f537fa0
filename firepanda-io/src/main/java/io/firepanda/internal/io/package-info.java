/** File readers and writers. Uses only core. */
@NullMarked
package io.firepanda.internal.io;

import org.jspecify.annotations.NullMarked;
