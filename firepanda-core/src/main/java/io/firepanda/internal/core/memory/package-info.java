/** Accounts for all memory that grows with the data, and holds the one class that reads raw addresses. */
@NullMarked
package io.firepanda.internal.core.memory;

import org.jspecify.annotations.NullMarked;
