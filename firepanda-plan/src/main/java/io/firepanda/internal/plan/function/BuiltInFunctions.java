package io.firepanda.internal.plan.function;

/** Lists the families of functions. */
final class BuiltInFunctions {
    private BuiltInFunctions() {}

    static FunctionRegistry create() {
        FunctionRegistry registry = new FunctionRegistry();
        OperatorFunctions.register(registry);
        StringFunctions.register(registry);
        TimeFunctions.register(registry);
        AggregateFunctions.register(registry);
        GeneralFunctions.register(registry);
        MathFunctions.register(registry);
        ListFunctions.register(registry);
        StructFunctions.register(registry);
        WindowFunctions.register(registry);
        Macros.register(registry);
        RegexFunctions.register(registry);
        QuantileFunctions.register(registry);
        JsonFunctions.register(registry);
        MapFunctions.register(registry);
        ArrayFunctions.register(registry);
        IdentifierFunctions.register(registry);
        return registry;
    }
}
