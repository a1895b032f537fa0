/** The contracts between the executor and whatever holds or takes rows: stored tables, files and users' sources. Knows none of them. */
@NullMarked
package io.firepanda.internal.core.source;

import org.jspecify.annotations.NullMarked;
