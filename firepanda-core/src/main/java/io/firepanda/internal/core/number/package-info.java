/** Exact arithmetic that Java lacks: 128-bit integers and scaled decimals. Uses only the types. */
@NullMarked
package io.firepanda.internal.core.number;

import org.jspecify.annotations.NullMarked;
