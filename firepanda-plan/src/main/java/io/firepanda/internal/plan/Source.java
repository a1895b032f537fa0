package io.firepanda.internal.plan;

import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.source.TableSource;
import org.jspecify.annotations.Nullable;

/** What a Get reads. */
public sealed interface Source {
    /** Whether reading it, or reading it again, decodes no file. */
    default boolean isInMemory() {
        return !(this instanceof Stored stored) || stored.data() instanceof FetchableSource;
    }

    /** A frame or files. The name is the registered one, if there is one; it takes no part in equality. */
    record Stored(TableSource data, @Nullable String name) implements Source {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Stored stored && data.equals(stored.data);
        }

        @Override
        public int hashCode() {
            return data.hashCode();
        }
    }

    /** A subplan that is computed once, however many Gets read it. It is a tree of its own, with its own columns. */
    record Shared(NodeId definition) implements Source {}

    /** Inside a recursive step: the last round's rows, or if {@code recurring} the whole result so far. */
    record Working(int binding, boolean recurring) implements Source {}
}
