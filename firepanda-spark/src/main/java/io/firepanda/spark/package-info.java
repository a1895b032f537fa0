/** Runs firepanda's queries on a Spark cluster, through {@link io.firepanda.spark.SparkRunner}. */
@NullMarked
package io.firepanda.spark;

import org.jspecify.annotations.NullMarked;
