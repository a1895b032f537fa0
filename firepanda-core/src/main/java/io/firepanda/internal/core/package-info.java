/** What every module shares: settings, a statement's context and its threads, and constant values. Uses vectors and memory. */
@NullMarked
package io.firepanda.internal.core;

import org.jspecify.annotations.NullMarked;
