/**
 * The vectors that kernels compute on: dense, reusable heap arrays in a few lanes, and the batches that hand them out
 * on demand. Knows nothing of plans or of storage.
 */
@NullMarked
package io.firepanda.internal.core.vector;

import org.jspecify.annotations.NullMarked;
