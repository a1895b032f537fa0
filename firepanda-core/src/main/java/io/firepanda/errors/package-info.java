/** The errors that firepanda raises. All are unchecked, and the instance stays usable after any of them. */
@NullMarked
package io.firepanda.errors;

import org.jspecify.annotations.NullMarked;
