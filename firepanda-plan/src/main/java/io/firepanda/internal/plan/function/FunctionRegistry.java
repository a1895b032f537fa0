package io.firepanda.internal.plan.function;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.WordList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every function, by name. Both doors resolve calls here, and passes ask it for properties. */
public final class FunctionRegistry {
    private static final FunctionRegistry BUILT_IN = BuiltInFunctions.create();

    private final Map<String, FunctionDefinition> functions = new HashMap<>();

    FunctionRegistry() {}

    public static FunctionRegistry builtIn() {
        return BUILT_IN;
    }

    void add(FunctionDefinition function, String... aliases) {
        for (String name :
                Stream.concat(Stream.of(function.name()), Stream.of(aliases)).toList()) {
            if (functions.put(name, function) != null) {
                throw new IllegalStateException(name + " is registered twice");
            }
        }
    }

    /** Adds a strict function that may raise, under a name and its aliases, parted by spaces. */
    void partial(String names, String... overloads) {
        partial(names, Overloads.of(overloads));
    }

    void partial(String names, Overloads overloads) {
        add(names, name -> ScalarFunction.of(name, overloads.strict()));
    }

    /** Adds a strict function that has a value for all arguments. */
    void total(String names, String... overloads) {
        total(names, Overloads.of(overloads));
    }

    void total(String names, Overloads overloads) {
        add(names, name -> ScalarFunction.of(name, overloads.strict()).neverRaises());
    }

    void add(String names, Function<String, FunctionDefinition> definition) {
        String[] words = names.split(" ");
        add(definition.apply(words[0]), Arrays.copyOfRange(words, 1, words.length));
    }

    /** The function with this lower-case name or alias, if there is one. */
    public @Nullable FunctionDefinition find(String name) {
        return functions.get(name);
    }

    /** The scalar function that a bound call names. */
    public ScalarFunction scalar(String name) {
        return (ScalarFunction) requireNonNull(functions.get(name), name);
    }

    /** The aggregate that a bound call names. */
    public AggregateFunction aggregate(String name) {
        return (AggregateFunction) requireNonNull(functions.get(name), name);
    }

    /** Whether DuckDB has a function of this lower-case name and firepanda does not. */
    public static boolean isKnownButUnsupported(String name) {
        return BUILT_IN.find(name) == null
                && WordList.read(FunctionRegistry.class, "duckdb-functions.txt").contains(name);
    }

    /** All names and aliases. */
    public Set<String> names() {
        return Collections.unmodifiableSet(functions.keySet());
    }
}
