/** The transaction log of a Delta table: actions, snapshots and checkpoints. It reads no data file. */
@NullMarked
package io.firepanda.internal.delta.log;

import org.jspecify.annotations.NullMarked;
