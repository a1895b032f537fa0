package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;

/** A kernel for batches whose values are all ordinary, so that no row needs a test of its own. It takes NULL rows. */
@FunctionalInterface
public interface QuickKernel {
    /** As {@link ScalarKernel#apply}; false, with no row made NULL, if it does not serve the batch. */
    boolean tryApply(Vector[] arguments, Vector out, int count);

    /** @param general serves any batch, and takes NULL rows too */
    static ScalarKernel before(ScalarKernel general, QuickKernel quick) {
        return NullTolerant.of((arguments, out, count) -> {
            if (!OutOfLine.get(() -> quick.tryApply(arguments, out, count))) {
                general.apply(arguments, out, count);
            }
        });
    }

    /** Whether no value is further than this from 0, by the vector's bounds or else by its rows, those under NULLs too. */
    static boolean isWithin(Vector vector, long magnitude) {
        LongVector longs = vector.asLongs();
        return (longs.min() >= -magnitude && longs.max() <= magnitude)
                || Selections.areAllWithin(longs.values(), longs.size(), -magnitude, magnitude);
    }
}
