/** Values to text and back, as casts to and from VARCHAR do it. The file readers and writers share it with the kernels. */
@NullMarked
package io.firepanda.internal.core.text;

import org.jspecify.annotations.NullMarked;
