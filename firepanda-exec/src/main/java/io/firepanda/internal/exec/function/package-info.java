/** The kernels of the built-in functions, a file or a package for each family. Uses the kernel contracts and core. */
@NullMarked
package io.firepanda.internal.exec.function;

import org.jspecify.annotations.NullMarked;
