/** What is known of each function before it runs: its signatures and its properties. The kernels are in exec. */
@NullMarked
package io.firepanda.internal.plan.function;

import org.jspecify.annotations.NullMarked;
