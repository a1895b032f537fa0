/**
 * What passes may ask about a plan. {@link io.firepanda.internal.optimizer.analysis.Estimates} guesses, and serves only
 * to choose between equivalent plans; everything else here is certain.
 */
@NullMarked
package io.firepanda.internal.optimizer.analysis;

import org.jspecify.annotations.NullMarked;
