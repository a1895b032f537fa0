/** How the project's other modules get from a public object to its internal one. Nothing in this module may use it. */
@NullMarked
package io.firepanda.internal.access;

import org.jspecify.annotations.NullMarked;
