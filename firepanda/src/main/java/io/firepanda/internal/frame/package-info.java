/** The dataframe verbs, as unbound relations. It uses the session and values packages, and no public class of the API. */
@NullMarked
package io.firepanda.internal.frame;

import org.jspecify.annotations.NullMarked;
