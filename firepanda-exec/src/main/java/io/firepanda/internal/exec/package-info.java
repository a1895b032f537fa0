/**
 * Runs logical plans. Physical planning happens as the plan runs: opening a node runs the pipelines that it must wait
 * for, so each choice of algorithm sees the real data below it. Uses plan and core, and neither sql nor the optimizer.
 */
@NullMarked
package io.firepanda.internal.exec;

import org.jspecify.annotations.NullMarked;
