/** The contracts between the executor and whatever holds or takes rows: frames and files. */
@NullMarked
package io.firepanda.internal.core.scan;

import org.jspecify.annotations.NullMarked;
