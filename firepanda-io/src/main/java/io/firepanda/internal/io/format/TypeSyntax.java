package io.firepanda.internal.io.format;

import io.firepanda.types.DataType;
import org.jspecify.annotations.Nullable;

/** Reads the type names in a file's options. The engine supplies SQL's own parser, which this module does not know. */
@FunctionalInterface
public interface TypeSyntax {
    /** The type that the whole text names, or null if it names none. */
    @Nullable
    DataType parse(String text);
}
