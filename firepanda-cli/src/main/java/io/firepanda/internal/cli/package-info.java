/** The shell. Results go to standard output, and everything else to standard error. */
@NullMarked
package io.firepanda.internal.cli;

import org.jspecify.annotations.NullMarked;
