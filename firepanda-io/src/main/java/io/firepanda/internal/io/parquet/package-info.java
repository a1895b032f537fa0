/** The Parquet format. Footers and page headers are Apache's Thrift structures; pages are coded here. */
@NullMarked
package io.firepanda.internal.io.parquet;

import org.jspecify.annotations.NullMarked;
