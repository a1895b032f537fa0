package io.firepanda.types;

import io.firepanda.internal.core.name.Identifiers;

/** A named, typed column of a frame, or a member of a struct. */
public record Field(String name, DataType type) {
    @Override
    public String toString() {
        return Identifiers.quoteIfNeeded(name) + " " + type;
    }
}
