/** How Parquet's schemas and firepanda's types map to each other, and the levels at which nested values lie. */
@NullMarked
package io.firepanda.internal.io.parquet.schema;

import org.jspecify.annotations.NullMarked;
