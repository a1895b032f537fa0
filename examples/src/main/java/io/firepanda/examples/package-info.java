/** Programs that use firepanda through its public API alone. */
@NullMarked
package io.firepanda.examples;

import org.jspecify.annotations.NullMarked;
