/** The way into the executor: plans a lowered query physically, and runs it. Uses plan and core, and neither sql nor the optimizer. */
@NullMarked
package io.firepanda.internal.exec;

import org.jspecify.annotations.NullMarked;
