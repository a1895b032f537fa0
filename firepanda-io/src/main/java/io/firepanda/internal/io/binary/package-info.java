/** What Parquet and Arrow IPC share: checked access to a file's bytes, and the way from stored values to firepanda's. */
@NullMarked
package io.firepanda.internal.io.binary;

import org.jspecify.annotations.NullMarked;
