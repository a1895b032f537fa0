/**
 * Parquet's byte-level codings: Thrift, bit packing, runs, deltas and compression. Knows nothing of schemas or files.
 * Bytes that break a coding give a {@code DataException} with the cause alone, to which the caller adds the place.
 */
@NullMarked
package io.firepanda.internal.io.parquet.encoding;

import org.jspecify.annotations.NullMarked;
