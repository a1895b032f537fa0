/** The small streaming operators, and the sources that compute their rows. */
@NullMarked
package io.firepanda.internal.exec.operator;

import org.jspecify.annotations.NullMarked;
