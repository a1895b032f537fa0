/** Join ordering: a region of joins as a graph, its cost model, and the search for its cheapest tree. */
@NullMarked
package io.firepanda.internal.optimizer.join;

import org.jspecify.annotations.NullMarked;
