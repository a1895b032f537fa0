/** The one way to files: ranged reads, listing and atomic writes, over any {@code java.nio} file system. Uses no format. */
@NullMarked
package io.firepanda.internal.io.filesystem;

import org.jspecify.annotations.NullMarked;
