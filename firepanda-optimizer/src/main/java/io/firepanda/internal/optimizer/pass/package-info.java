/**
 * The passes, a class each, and their order.
 *
 * <p>No pass changes a value or a type, or introduces an error. An error may vanish only with a row or a column whose
 * value is not needed.
 */
@NullMarked
package io.firepanda.internal.optimizer.pass;

import org.jspecify.annotations.NullMarked;
