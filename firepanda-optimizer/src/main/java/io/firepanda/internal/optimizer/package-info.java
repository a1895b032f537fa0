/** The optimizer: a fixed list of named passes, each plan in, plan out. Uses only plan and core. */
@NullMarked
package io.firepanda.internal.optimizer;

import org.jspecify.annotations.NullMarked;
