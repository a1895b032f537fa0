package io.firepanda.internal.plan.function;

/** The functions that exist only over a window. */
final class WindowFunctions {
    private WindowFunctions() {}

    static void register(FunctionRegistry registry) {
        add(registry, "row_number", Overloads.of("-> BIGINT"));
        add(registry, "rank", Overloads.of("-> BIGINT"));
        add(registry, "dense_rank rank_dense", Overloads.of("-> BIGINT"));
        add(registry, "percent_rank", Overloads.of("-> DOUBLE"));
        add(registry, "cume_dist", Overloads.of("-> DOUBLE"));
        add(registry, "ntile", Overloads.of("BIGINT -> BIGINT"));
        add(registry, "first_value", Overloads.of("ANY -> #1"));
        add(registry, "last_value", Overloads.of("ANY -> #1"));
        add(registry, "nth_value", Overloads.of("ANY, BIGINT -> #1"));
        add(registry, "fill", Overloads.of("ANY -> #1"));
        Overloads shifted = Overloads.of("ANY, BIGINT?, ANY? -> #1")
                .refine((signature, arguments) ->
                        arguments.size() > 2 ? signature.withParameter(2, signature.result()) : signature);
        add(registry, "lead", shifted);
        add(registry, "lag", shifted);
        SeriesFunctions.register(registry);
    }

    private static void add(FunctionRegistry registry, String names, Overloads overloads) {
        registry.add(names, name -> new WindowFunction(name, overloads, Integer.MAX_VALUE));
    }
}
