/** What runs inside a task: its inputs, its plan and its output. It knows the engine, and nothing of Spark. */
@NullMarked
package io.firepanda.internal.spark.task;

import org.jspecify.annotations.NullMarked;
