package io.firepanda.internal.plan.function;

/** A function that exists only over a window, such as {@code rank} or {@code lag}. */
public record WindowFunction(String name, Typing typing) implements FunctionDefinition {}
