package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.source.Scan;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Rows in a known number of morsels, which workers read at the same time: a table's splits, or state that an operator holds.
 *
 * @param weight about how much work they are, in rows
 * @param readers makes a reader for the calling worker
 * @param onClose runs when all readers are closed
 */
public record MorselSource(int morsels, long weight, Supplier<Reader> readers, Runnable onClose) {
    /** One worker's way to the morsels that it claims. */
    @FunctionalInterface
    public interface Reader extends AutoCloseable {
        /** Opening may do real work, such as merging a partition. */
        BatchCursor open(int morsel);

        /** Where a morsel's rows belong among the others. Only a flow into a top-n is read out of order. */
        default int placeOf(int morsel) {
            return morsel;
        }

        @Override
        default void close() {}
    }

    /** Morsels whose readers need no state of their own. */
    public static MorselSource of(int morsels, long weight, Reader reader) {
        return new MorselSource(morsels, weight, () -> reader, () -> {});
    }

    /** Rows numbered from 0, in runs. */
    public static MorselSource ofRuns(int rows, BiFunction<Integer, Integer, BatchCursor> openRun) {
        int length = Scan.MORSEL_ROWS;
        return of(
                (int) ((rows + (long) length - 1) / length),
                rows,
                morsel -> openRun.apply(morsel * length, (int) Math.min(rows, (morsel + 1L) * length)));
    }
}
