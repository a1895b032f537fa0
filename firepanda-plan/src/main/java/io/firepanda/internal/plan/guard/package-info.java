/** Keeps parsing and planning within the stack, the heap and the time that a statement has. It knows no plan. */
@NullMarked
package io.firepanda.internal.plan.guard;

import org.jspecify.annotations.NullMarked;
