/** Window functions. Rows are sorted once, and runs of whole partitions are then computed by the workers that read them. */
@NullMarked
package io.firepanda.internal.exec.window;

import org.jspecify.annotations.NullMarked;
