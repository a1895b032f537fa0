/**
 * The physical plan, and the planner that makes it from a logical one. It is a value: making it reads no data and runs nothing.
 * Uses the operators' packages for their descriptions, and knows nothing of scheduling.
 */
@NullMarked
package io.firepanda.internal.exec.physical;

import org.jspecify.annotations.NullMarked;
