/** Runs stages as Spark jobs. Spark schedules, shuffles, broadcasts and retries; this package only describes the work to it. */
@NullMarked
package io.firepanda.internal.spark.cluster;

import org.jspecify.annotations.NullMarked;
