package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.vector.Batch;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The batches of one morsel. */
@FunctionalInterface
public interface BatchCursor {
    /** The next batch, or null at the end. */
    @Nullable
    Batch next();

    /** The batches of {@code count} cursors, each opened when the one before it has ended. */
    static BatchCursor concat(int count, IntFunction<BatchCursor> open) {
        return new BatchCursor() {
            private BatchCursor current = () -> null;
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
    default BatchCursor andFinally(Runnable action) {
        return () -> {
            Batch batch = next();
            if (batch == null) {
                action.run();
            }
            return batch;
        };
    }
}
