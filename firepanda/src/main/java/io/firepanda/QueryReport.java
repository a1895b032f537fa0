package io.firepanda;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a query that has ended did, for {@link Firepanda.Builder#onQueryFinished}.
 *
 * @param text its SQL, without the values of parameters; or for a chain of verbs its plan
 * @param time how long it took, with any wait for memory or for the reader of its stream
 * @param rows how many rows it gave, inserted or wrote
 * @param peakMemoryBytes the most that its operators and its result held at once
 * @param spilledBytes how much it wrote to spill files
 * @param error why it failed or was stopped, or null if it succeeded
 */
public record QueryReport(
        String text,
        Duration time,
        long rows,
        long peakMemoryBytes,
        long spilledBytes,
        @Nullable Throwable error) {}
