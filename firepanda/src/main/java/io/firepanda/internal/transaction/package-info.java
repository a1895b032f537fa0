/** Snapshots of the catalog, and how changes to them commit. Uses the catalog's entries and stored tables, and runs no query. */
@NullMarked
package io.firepanda.internal.transaction;

import org.jspecify.annotations.NullMarked;
