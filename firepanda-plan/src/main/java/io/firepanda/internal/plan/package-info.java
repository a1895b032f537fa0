/**
 * The logical plan: arenas of nodes and bound expressions. Uses only core.
 *
 * <p>Columns are known by id, never by name or position, so a rewrite may replace a subtree by any other that gives the
 * same ids. Only the root, a shared definition and the inputs of SetOp and RecursiveCte are read by position.
 */
@NullMarked
package io.firepanda.internal.plan;

import org.jspecify.annotations.NullMarked;
