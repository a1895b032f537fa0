/** Joins: the index over a build side, the probe for each kind, and the key filters that a build sends to scans. */
@NullMarked
package io.firepanda.internal.exec.join;

import org.jspecify.annotations.NullMarked;
