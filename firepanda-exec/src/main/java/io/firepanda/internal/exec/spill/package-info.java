/** Rows that may not fit in memory: pages on disk, in their order or cut into partitions by the hash of a key. */
@NullMarked
package io.firepanda.internal.exec.spill;

import org.jspecify.annotations.NullMarked;
