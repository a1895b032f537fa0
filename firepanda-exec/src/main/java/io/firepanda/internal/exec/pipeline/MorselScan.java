package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.Batch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A scan over state that an operator holds, in a known number of morsels. */
public record MorselScan(int morsels, int maxWorkers, IntFunction<Cursor> open, AtomicInteger next) implements Scan {
    /** The batches of one morsel. */
    @FunctionalInterface
    public interface Cursor {
        /** The next batch, or null at the end. */
        @Nullable
        Batch next();

        /** The batches of {@code count} cursors, each opened when the one before it has ended. */
        static Cursor concat(int count, IntFunction<Cursor> open) {
            return new Cursor() {
                private Cursor current = () -> null;
                private int opened;

                @Override
                public @Nullable Batch next() {
                    Batch batch = current.next();
                    while (batch == null && opened < count) {
                        current = open.apply(opened++);
                        batch = current.next();
                    }
                    return batch;
                }
            };
        }

        /** Runs {@code action} at the end, if that is reached. */
        default Cursor andFinally(Runnable action) {
            return () -> {
                Batch batch = next();
                if (batch == null) {
                    action.run();
                }
                return batch;
            };
        }
    }

    /** A scan of about {@code rows} rows. The worker that claims a morsel opens it, so opening may do real work. */
    public static Scan of(int morsels, long rows, IntFunction<Cursor> open) {
        return new MorselScan(morsels, (int) Math.min(morsels, 1 + rows / MORSEL_ROWS), open, new AtomicInteger());
    }

    /** A scan of rows numbered from 0, in runs. */
    public static Scan ofRuns(int rows, BiFunction<Integer, Integer, Cursor> openRun) {
        int morsels = (int) ((rows + (long) MORSEL_ROWS - 1) / MORSEL_ROWS);
        return of(
                morsels,
                rows,
                morsel -> openRun.apply(morsel * MORSEL_ROWS, (int) Math.min(rows, (morsel + 1L) * MORSEL_ROWS)));
    }

    @Override
    public Reader newReader() {
        return new Reader() {
            private int morsel;
            private @Nullable Cursor cursor;

            @Override
            public int nextMorsel() {
                cursor = null;
                morsel = next.getAndIncrement();
                return morsel < morsels ? morsel : -1;
            }

            @Override
            public @Nullable Batch nextBatch() {
                if (cursor == null) {
                    cursor = open.apply(morsel);
                }
                return cursor.next();
            }
        };
    }
}
