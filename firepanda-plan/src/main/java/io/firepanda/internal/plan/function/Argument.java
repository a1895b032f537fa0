package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.Value;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What typing may know of an argument.
 *
 * @param isLiteral whether it was written as an integer or string literal, which adapts to the type that is wanted
 * @param constant its value, if it reads no column, is not volatile and does not raise; computed on demand
 * @param name the name in {@code name := value}, or else the argument's alias or column name, or else empty
 */
public record Argument(DataType type, boolean isLiteral, Supplier<Optional<Value>> constant, String name) {
    /** An argument of which only the type is known. */
    public static Argument of(DataType type) {
        return new Argument(type, false, Optional::empty, "");
    }

    static List<DataType> types(List<Argument> arguments) {
        return arguments.stream().map(Argument::type).toList();
    }

    /** An ENUM that is passed as text has its label as its constant. */
    Argument passedAs(DataType parameter) {
        return type.kind() == DataType.Kind.ENUM && parameter.equals(DataType.VARCHAR)
                ? new Argument(
                        type,
                        isLiteral,
                        () -> constant.get()
                                .map(code -> code.isNull()
                                        ? Value.nullOf(parameter)
                                        : Value.varchar(type.labels().get((int) code.asLong()))),
                        name)
                : this;
    }
}
