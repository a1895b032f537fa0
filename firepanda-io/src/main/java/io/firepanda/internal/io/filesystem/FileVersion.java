package io.firepanda.internal.io.filesystem;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What tells one content of a file from the next.
 *
 * @param identity the store's key for the file, which a rename into its place changes; null if there is none
 */
public record FileVersion(
        long size, Instant modified, @Nullable Object identity) {}
