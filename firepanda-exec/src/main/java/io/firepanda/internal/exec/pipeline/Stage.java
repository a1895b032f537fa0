package io.firepanda.internal.exec.pipeline;

/** A streaming operator. */
@FunctionalInterface
public interface Stage {
    /** An instance for the calling worker, which pushes its output to {@code next}. */
    BatchConsumer connect(BatchConsumer next);
}
