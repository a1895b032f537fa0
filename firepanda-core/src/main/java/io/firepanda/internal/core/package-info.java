/** What every module shares: settings, a query's context, names and constant values. Uses only Arrow. */
@NullMarked
package io.firepanda.internal.core;

import org.jspecify.annotations.NullMarked;
