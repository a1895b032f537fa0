package io.firepanda.internal.plan.unbound;

import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What CREATE MACRO defined. A body is kept as text, and parsed for each call with the arguments in place of its
 * parameters.
 */
public record SqlMacro(String name, List<Overload> overloads) {
    /**
     * @param fallback what a call that leaves it out gives it
     */
    public record Parameter(
            String name, @Nullable DataType type, @Nullable Unbound fallback) {}

    /**
     * @param bindsNames whether an expression has a subquery or a lambda, whose names must not hide those in an argument. The argument of a table macro may well mean a column of its query
     */
    public record Overload(List<Parameter> parameters, String body, boolean bindsNames) {}
}
