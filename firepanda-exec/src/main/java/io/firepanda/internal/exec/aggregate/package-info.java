/** The parallel hash aggregate, and what DISTINCT, FILTER and ORDER BY add to any aggregate call. */
@NullMarked
package io.firepanda.internal.exec.aggregate;

import org.jspecify.annotations.NullMarked;
