/** SQL identifiers and keywords: folding, quoting and suggestions. Uses nothing else. */
@NullMarked
package io.firepanda.internal.core.name;

import org.jspecify.annotations.NullMarked;
