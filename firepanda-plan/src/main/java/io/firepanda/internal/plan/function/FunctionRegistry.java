package io.firepanda.internal.plan.function;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.name.WordList;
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

    /** What the binder itself handles, and so has no entry. */
    private static final Set<String> BOUND_BY_SYNTAX = Set.of(
            "coalesce",
            "alias",
            "try",
            "grouping",
            "grouping_id",
            "unnest",
            "unlist",
            "unpack",
            "columns",
            "generate_subscripts",
            "regexp_split_to_table");

    private static final Set<String> EXPANDED_AGGREGATES = Set.of(
            "weighted_avg",
            "wavg",
            "geomean",
            "geometric_mean",
            "regr_count",
            "json_group_array",
            "json_group_object",
            "json_group_structure");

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

    /** Adds a function that is written in terms of others. A body that gives null does not take the arguments. */
    void macro(String names, int arity, Function<MacroCall, Macro.@Nullable Term> body) {
        add(
                names,
                name -> new Macro(
                        name,
                        (resolver, arguments) ->
                                arguments.size() == arity ? body.apply(new MacroCall(resolver, arguments)) : null));
    }

    /** The function with this lower-case name or alias, if there is one. */
    public @Nullable FunctionDefinition find(String name) {
        AggregatePhase phase = AggregatePhase.of(name);
        if (phase != null && functions.get(phase.function(name)) instanceof AggregateFunction whole) {
            return phase.definition(whole);
        }
        return JavaScalar.isCalled(name) ? JavaScalar.definition(name) : functions.get(name);
    }

    /** The scalar function that a bound call names. */
    public ScalarFunction scalar(String name) {
        return (ScalarFunction) requireNonNull(find(name), name);
    }

    /** The aggregate that a bound call names. */
    public AggregateFunction aggregate(String name) {
        return (AggregateFunction) requireNonNull(find(name), name);
    }

    /** Whether DuckDB has a function of this lower-case name and firepanda does not. */
    public static boolean isKnownButUnsupported(String name) {
        return BUILT_IN.find(name) == null
                && WordList.read(FunctionRegistry.class, "duckdb-functions.txt").contains(name);
    }

    /**
     * Whether a lower-case name is that of a function here or in DuckDB, so that a host's function may not take it. Those of {@link
     * SeriesFunctions} stay free, as programs had them first: OVER tells the two apart.
     */
    public static boolean isReserved(String name) {
        return (BUILT_IN.find(name) != null && !SeriesFunctions.NAMES.contains(name))
                || BOUND_BY_SYNTAX.contains(name)
                || isAggregateByExpansion(name)
                || isKnownButUnsupported(name);
    }

    /** Whether the binder expands a call of this name into aggregates. */
    public static boolean isAggregateByExpansion(String name) {
        return EXPANDED_AGGREGATES.contains(name);
    }

    /** All names and aliases. */
    public Set<String> names() {
        return Collections.unmodifiableSet(functions.keySet());
    }
}
