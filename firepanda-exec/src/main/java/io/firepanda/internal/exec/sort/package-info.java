/** The operators that sort: in memory or through runs on disk, top-n, and the prefilter of a rank limit. */
@NullMarked
package io.firepanda.internal.exec.sort;

import org.jspecify.annotations.NullMarked;
