package io.firepanda.internal.core.vector;

import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Loops that select from all rows of a batch, many to an instruction. Each writes the numbers of the rows that pass
 * to the start of {@code out}, and gives how many they are. They take whole blocks of rows, as nearly all batches are: callers have
 * plain loops for any other.
 */
public interface SimdSelections {
    int BLOCK_ROWS = Long.SIZE;

    /** Null unless the JVM has the module {@code jdk.incubator.vector}, and compiles these loops well. */
    @Nullable
    SimdSelections INSTANCE = find();

    /** The signed integers of {@code width} bytes, packed into words, that lie between two bounds. The bounds fit the width. */
    int between(long[] words, int width, long min, long max, int count, int[] out);

    /** The doubles whose bits, turned into their order, are at most {@code width} above {@code first}, read as unsigned. */
    int within(double[] values, long first, long width, int count, int[] out);

    int whereFlag(boolean[] flags, boolean wanted, int count, int[] out);

    /** The loops for a batch of so many rows; null if it takes the plain ones. */
    static @Nullable SimdSelections of(int count) {
        return count % BLOCK_ROWS == 0 ? INSTANCE : null;
    }

    /** False on a processor with short vectors, where the Vector API would compute with objects. */
    boolean suitsProcessor();

    /** The loops were measured to be slower than plain ones on JDK 17, and faster on 25. */
    private static @Nullable SimdSelections find() {
        if (Runtime.version().feature() < 25
                || ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return null;
        }
        return ServiceLoader.load(SimdSelections.class, SimdSelections.class.getClassLoader())
                .findFirst()
                .filter(SimdSelections::suitsProcessor)
                .orElse(null);
    }
}
