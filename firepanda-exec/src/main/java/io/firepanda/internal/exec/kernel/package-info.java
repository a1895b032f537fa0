/** The contracts of scalar and aggregate kernels, and the catalog that finds them by name. Knows nothing of operators. */
@NullMarked
package io.firepanda.internal.exec.kernel;

import org.jspecify.annotations.NullMarked;
