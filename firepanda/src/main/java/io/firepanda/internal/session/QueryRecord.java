package io.firepanda.internal.session;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a query that has ended did. See {@code QueryReport}, which is the same for users. */
public record QueryRecord(
        String text,
        Duration time,
        long rows,
        long peakMemoryBytes,
        long spilledBytes,
        @Nullable Throwable error) {}
