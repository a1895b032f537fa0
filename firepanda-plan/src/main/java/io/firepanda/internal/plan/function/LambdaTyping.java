package io.firepanda.internal.plan.function;

import io.firepanda.types.DataType;
import java.util.List;

/** Types the parameters of a function's lambda, before its body is bound. */
@FunctionalInterface
public interface LambdaTyping {
    /**
     * The types of the lambda's parameters. The function's {@link Typing} then sees the lambda as an argument of its
     * body's type, and the body is cast to the parameter type chosen for it.
     *
     * @param others the call's arguments without the lambda
     * @param arity how many parameters the lambda was written with
     */
    List<DataType> parameters(List<Argument> others, int arity);

    /** Whether the lambda's result is its first parameter in the next step, so that the two must have one type. */
    default boolean accumulates() {
        return false;
    }
}
