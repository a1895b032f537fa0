/** What is behind the dataframe API: verbs as unbound relations, rows in and out, and frames as text. */
@NullMarked
package io.firepanda.internal.frame;

import org.jspecify.annotations.NullMarked;
