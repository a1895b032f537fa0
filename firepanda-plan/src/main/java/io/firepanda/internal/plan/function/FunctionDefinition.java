package io.firepanda.internal.plan.function;

/** An entry of the registry. */
public sealed interface FunctionDefinition permits ScalarFunction, AggregateFunction, WindowFunction, Macro {
    /** The canonical, lower-case name, which plans and kernels use. */
    String name();
}
