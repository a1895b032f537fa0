package io.firepanda.internal.plan.function;

/**
 * A function that exists only over a window, such as {@code rank} or {@code lag}.
 *
 * @param rowArguments how many of the first arguments have a value for each row. Any others are constants in a plan
 */
public record WindowFunction(String name, Typing typing, int rowArguments) implements FunctionDefinition {
    /** The {@link #rowArguments} of any function that a window may call. */
    public static int rowArgumentsOf(String name) {
        return FunctionRegistry.builtIn().find(name) instanceof WindowFunction function
                ? function.rowArguments()
                : Integer.MAX_VALUE;
    }
}
