/** What a program implements to let queries read its own data: a table source, and a function that makes one. */
@NullMarked
package io.firepanda.source;

import org.jspecify.annotations.NullMarked;
