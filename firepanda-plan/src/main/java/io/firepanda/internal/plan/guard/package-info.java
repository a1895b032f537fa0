/** Keeps parsing and planning within the stack and the heap. It knows no plan. */
@NullMarked
package io.firepanda.internal.plan.guard;

import org.jspecify.annotations.NullMarked;
