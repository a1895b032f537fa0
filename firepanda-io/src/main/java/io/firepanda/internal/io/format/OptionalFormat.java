package io.firepanda.internal.io.format;

/** A format that another artifact brings, and that a {@link ServiceLoader} finds. */
public interface OptionalFormat extends FileFormat {
    /** What a {@link io.firepanda.internal.core.source.FileReference} calls it. */
    String name();
}
