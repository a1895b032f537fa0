package io.firepanda.internal.benchmarks;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.plan.function.FunctionRegistry;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BroadRaceTest {
    /** The functions that are not raced, by the reason. */
    private static final Map<String, String> EXCUSED = Map.of(
            "is a constant once it is bound",
            """
            ago can_cast_implicitly current_database current_localtime current_localtimestamp current_schema current_schemas current_setting getvariable
            enum_first enum_last enum_range enum_range_boundary now pg_typeof pi today typeof""",
            "has no answer to compare",
            "approx_top_k currval error hash nextval random reservoir_quantile setseed setval uuid uuidv7",
            "expands to a cast or a function that is raced",
            """
            <@ array_dot_product array_negative_dot_product histogram_bin histogram_bins
            array_pop_back array_pop_front array_push_front array_to_string_comma_default cast_to_type list_prepend
            not_ilike_escape not_like_escape""",
            "expands to list_aggregate of an aggregate that is raced",
            """
            list_any_value list_approx_count_distinct list_bit_and list_bit_or list_bit_xor list_bool_and list_bool_or list_count
            list_entropy list_first list_kurtosis list_kurtosis_pop list_histogram list_last list_mad list_min list_mode list_product list_sem
            list_skewness list_stddev_pop list_stddev_samp list_string_agg list_var_pop list_var_samp""",
            "is not in DuckDB, and is timed by the benchmark of verbs",
            "ewm_mean ewm_var interpolate_linear quantile_bin time_grid",
            "is raced under its syntax",
            "array_extract array_slice datepart");

    private final FunctionRegistry registry = FunctionRegistry.builtIn();

    @Test
    void everyFunctionIsEitherRacedOrExcused() {
        String calls = BroadRace.functionEntries().stream()
                .map(entry -> entry.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining("\n"));
        Set<String> raced = canonical(registry.names().stream().filter(name -> isCalled(name, calls)));
        List<String> excused = EXCUSED.values().stream()
                .flatMap(Pattern.compile("\\s+")::splitAsStream)
                .toList();

        assertThat(canonical(registry.names().stream()))
                .filteredOn(name -> !raced.contains(name))
                .containsExactlyInAnyOrderElementsOf(excused);
    }

    @Test
    void queriesHaveDistinctNames() {
        assertThat(new BroadRace().entries()).extracting(Race.Entry::name).doesNotHaveDuplicates();
    }

    /** As a function, or as an operator between spaces. */
    private static boolean isCalled(String name, String calls) {
        String word = Pattern.quote(name);
        return Pattern.compile("(?m)\\b" + word + "\\(|(^| )" + word + " ")
                .matcher(calls)
                .find();
    }

    private Set<String> canonical(Stream<String> names) {
        return names.map(name -> requireNonNull(registry.find(name)).name()).collect(Collectors.toSet());
    }
}
