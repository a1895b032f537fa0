/** Converts between blocks and the rows of a Spark Dataset. */
@NullMarked
package io.firepanda.internal.spark.dataset;

import org.jspecify.annotations.NullMarked;
