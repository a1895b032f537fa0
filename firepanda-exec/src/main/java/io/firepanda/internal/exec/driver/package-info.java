/** Runs a physical plan: schedules its pipelines, opens their operators, and measures them. Uses every other package of the executor. */
@NullMarked
package io.firepanda.internal.exec.driver;

import org.jspecify.annotations.NullMarked;
