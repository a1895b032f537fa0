package io.firepanda.jdbc;

import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionDefinition;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.SeriesFunctions;
import io.firepanda.internal.plan.function.Typing;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Draws a table, and calls on it of the registry's aggregates and window functions. Besides a unique {@code id}, a group
 * {@code g} and a small number {@code k}, the table {@code t} has two columns of each type: ordinary and edge values.
 */
final class RandomCalls {
    private static final int TRIES_TO_FIT_A_SIGNATURE = 200;

    /** Estimates, which differ from DuckDB's by design. */
    private static final Set<String> ESTIMATES = Set.of("approx_count_distinct", "approx_quantile", "approx_top_k");

    /** On values of very different sizes, their results are mostly the rounding errors of a formula. */
    private static final String ILL_CONDITIONED =
            "(var|stddev|covar|regr|kurtosis).*|corr|sem|skewness|product|favg|kahan_sum|fill";

    private final RandomValues random;

    RandomCalls(RandomValues random) {
        this.random = random;
    }

    /** Every function of a kind, once. */
    static <T extends FunctionDefinition> List<T> all(Class<T> kind) {
        FunctionRegistry registry = FunctionRegistry.builtIn();
        return registry.names().stream()
                .sorted()
                .filter(name -> registry.find(name).name().equals(name)
                        && !ESTIMATES.contains(name)
                        && !SeriesFunctions.NAMES.contains(name))
                .map(registry::find)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    /** Some tables are long enough for frames to be merged from a tree of states. */
    String table() {
        int rows = random.pick(List.of(3, 8, 20, 90));
        String names = RandomValues.TYPES.stream()
                .map(type -> column(type, false) + ", " + column(type, true))
                .collect(Collectors.joining(", "));
        String casts = RandomValues.TYPES.stream()
                .flatMap(type -> Stream.of(column(type, false), column(type, true))
                        .map(name -> name + "::" + type + " AS " + name))
                .collect(Collectors.joining(", "));
        return "CREATE OR REPLACE TABLE t AS SELECT id, g, k, " + casts + " FROM (VALUES "
                + IntStream.range(0, rows).mapToObj(this::row).collect(Collectors.joining(", "))
                + ") v(id, g, k, " + names + ")";
    }

    private String row(int id) {
        List<String> values =
                new ArrayList<>(List.of(String.valueOf(id), random.pick("0;0;0;1;2"), random.pick("0;1;2;3;5;NULL")));
        for (DataType type : RandomValues.TYPES) {
            values.add(random.oneIn(6) ? "NULL" : "'" + random.ordinary(type) + "'");
            values.add(random.oneIn(6) ? "NULL" : "'" + random.edge(type) + "'");
        }
        return "(" + String.join(", ", values) + ")";
    }

    static String column(DataType type, boolean isEdge) {
        return (isEdge ? "edge_" : "some_")
                + type.toString().replaceAll("\\W", "_").toLowerCase(Locale.ROOT);
    }

    String anyColumn() {
        return column(random.pick(RandomValues.TYPES), random.oneIn(2));
    }

    String direction() {
        return random.pick(";; DESC") + random.pick(";; NULLS FIRST");
    }

    /** Sort keys that leave no ties. */
    String totalOrder() {
        return (random.oneIn(3) ? "" : anyColumn() + direction() + ", ") + "id" + direction();
    }

    /** A call whose value does not depend on the order in which an engine reads the rows. */
    String aggregate(AggregateFunction function) {
        List<String> arguments = arguments(function.name(), function.typing());
        // Either of 0.0 and -0.0 may stand for both, and text shows which.
        boolean showsZeros = function.name().equals("string_agg")
                && arguments.stream().anyMatch(argument -> argument.matches("edge_(float|double)"));
        boolean isDistinct = !arguments.isEmpty() && !showsZeros && random.oneIn(4);
        String order = "";
        // DuckDB reads the ORDER BY of a quantile with one argument as WITHIN GROUP, and the argument as the fraction.
        boolean takesOrder = arguments.size() > (function.name().startsWith("quantile") ? 1 : 0);
        if (takesOrder && (function.isOrderSensitive() || random.oneIn(5))) {
            order = " ORDER BY "
                    + (isDistinct
                            ? arguments.stream()
                                    .filter(argument -> argument.matches("(edge|some)_.*|.?id\\b.*"))
                                    .map(argument -> argument + direction())
                                    .collect(Collectors.joining(", "))
                            : totalOrder());
        }
        String call = function.name() + "(" + (isDistinct ? "DISTINCT " : "") + String.join(", ", arguments) + order
                + ")" + random.pick(";;;;; FILTER (k > 1); FILTER (WHERE some_boolean); FILTER (id < 0)");
        // The same goes for a histogram's keys. Adding zero leaves only 0.0.
        return function.name().equals("histogram") ? call.replaceAll("\\bedge_(float|double)\\b", "($0 + 0)") : call;
    }

    List<String> arguments(WindowFunction function) {
        return arguments(function.name(), function.typing());
    }

    /** Columns of types that mostly fit a signature, with constants where the function wants them. */
    private List<String> arguments(String function, Typing typing) {
        List<DataType> types = List.of();
        int tries = random.oneIn(20) ? 1 : TRIES_TO_FIT_A_SIGNATURE;
        do {
            types = Stream.generate(() -> random.pick(RandomValues.TYPES))
                    .limit(random.below(4))
                    .toList();
        } while (--tries > 0 && !RandomValues.fits(typing, types));
        List<String> arguments = new ArrayList<>();
        for (DataType type : types) {
            String constant = constant(function, arguments.size());
            // DuckDB's reservoir leaves a NaN wherever its comparisons happen to put it.
            boolean ordersNaN = function.equals("reservoir_quantile") && type.isFloatingPoint();
            arguments.add(
                    constant != null
                            ? constant
                            : column(type, takesEdges(function, type) && !ordersNaN && random.oneIn(2)));
        }
        return arguments;
    }

    /**
     * DuckDB interpolates in floating point even between equal values. At the edges of some types that gives a value outside the
     * two, such as a finite median of infinite timestamps, where we keep to their range.
     */
    private static boolean takesEdges(String function, DataType type) {
        boolean leavesRange = function.matches("mad|median|quantile_cont")
                && type.toString().matches("TIMESTAMP.*|FLOAT|DECIMAL.18,3.");
        return !function.matches(ILL_CONDITIONED) && !leavesRange;
    }

    private String constant(String function, int position) {
        if (function.endsWith("_nulls_last") && position == 0) {
            // Among rows with a NULL key, DuckDB passes over a NULL value for some pairs of types only.
            return random.pick("id;id::VARCHAR;[id]");
        }
        return switch (function.replaceAll("^(quantile|arg)_.*", "$1") + position) {
            case "quantile1" ->
                random.pick(
                        "0;1;0.5;0.3;0.99;0.25::DOUBLE;0.7::DOUBLE;-0.25;-1;[0.5];[0.9, 0.1, 0.5];[0, 1];[-0.2, -0.75];1.5;NULL");
            case "reservoir_quantile1" -> random.pick("0;1;0.5;0.3;[0.9, 0.1]");
            case "reservoir_quantile2" -> "1000";
            case "min1", "max1", "arg2" -> random.pick("1;2;3;100");
            case "string_agg1" -> random.pick("'';', ';'é';NULL");
            case "ntile0", "nth_value1", "lead1", "lag1" -> random.pick("1;2;3;7;1000;0;-1;k;k + 1;NULL");
            default -> null;
        };
    }
}
