/** Pipelines, the workers that run them a morsel at a time, and the state of one run. Knows no particular operator. */
@NullMarked
package io.firepanda.internal.exec.pipeline;

import org.jspecify.annotations.NullMarked;
