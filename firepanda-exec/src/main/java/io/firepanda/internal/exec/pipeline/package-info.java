/** Flows, stages and sinks, and the loop that drives morsels through them. Knows no particular operator. */
@NullMarked
package io.firepanda.internal.exec.pipeline;

import org.jspecify.annotations.NullMarked;
