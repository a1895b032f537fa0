package io.firepanda.jdbc;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.ScalarFunction;
import io.firepanda.types.DataType;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Calls every scalar function and cast on edge values, as constants and as columns, and compares the value, the type and
 * whether it raises with DuckDB.
 */
class ExpressionDifferentialTest {
    private static final int TRIES_TO_FIT_A_SIGNATURE = 400;

    /**
     * Their results are huge for the largest integers, or in an order that DuckDB does not define. Or they are our
     * own, or need a structure.
     */
    private static final Set<String> LEFT_OUT = Set.of(
            "repeat",
            "range",
            "generate_series",
            "lpad",
            "rpad",
            "list_resize",
            "list_distinct",
            "list_intersect",
            "hash",
            "histogram_bin",
            "histogram_bins",
            "json_each",
            "json_tree",
            "json_transform",
            "json_transform_strict");

    /** Calls on which DuckDB's answer is an accident. */
    private static final String DUCKDB_FAULTS = String.join(
            "|",
            // It takes an infinite timestamp, or the number below the infinities, for a finite one.
            ".*\"age\".*infinity.*",
            ".*make_timestamptz.*-9223372036854775808.*",
            ".*make_date.*-2147483648.*",
            // It gives 1900 for 'epoch', and takes a NULL in a list of formats for the text NULL.
            ".*try_strptime.*'epoch'.*",
            ".*strptime.*\\[a, NULL.*",
            // A DATE at a time zone is in nanoseconds, and an infinity needs no valid zone or unit.
            ".*\"timezone\".*VARCHAR, .*(::DATE|infinity).*",
            ".*date_trunc.*infinity'::TIMESTAMP WITH.*",
            // It refuses a bucket of no width, unless the width is a constant and the TIMESTAMPTZ is infinite.
            ".*time_bucket.*'0 days'.*infinity.*",
            // We take an index as the path of every JSON function, an ENUM or JSON as a key, and text as a UUID.
            ".*json_(array_length|exists|type|keys).*INT.*",
            ".*json_object.*(ENUM|JSON).*",
            ".*(map|list|array)_(?=.*VARCHAR).*UUID.*",
            ".*uuid_extract.*VARCHAR.*",
            // It reads a version above 9 as a character, and negates before it checks a product's range.
            ".*uuid_extract_version.*",
            ".*9223372036854775808'::UBIGINT.*INTERVAL.*",
            // In JSON we spell the least double with one more digit.
            ".*json.*5e-324.*",
            // It takes JSON for text here, though not in a subscript.
            ".*array_extract.*JSON.*",
            // It looks for NULL elements even in a row whose other list is NULL.
            ".*list_(cosine|distance|inner|negative).*NULL::.*");

    private final RandomValues random = new RandomValues();

    @Test
    void expressionsAgreeWithDuckDb() throws SQLException {
        FunctionRegistry registry = FunctionRegistry.builtIn();
        List<ScalarFunction> functions = registry.names().stream()
                .sorted()
                .filter(name -> registry.find(name) instanceof ScalarFunction function
                        && function.name().equals(name))
                .map(registry::scalar)
                .filter(function -> !function.isVolatile()
                        && function.lambdaTyping() == null
                        && !LEFT_OUT.contains(function.name()))
                .toList();
        try (Differential both = new Differential()) {
            for (int count = Differential.cases(1000); count > 0; count--) {
                String expression = switch (random.below(8)) {
                    case 0 -> cast();
                    case 1 -> call(registry.scalar(random.pick("+;-;*;/;//;%")));
                    default -> call(random.pick(functions));
                };
                if (!expression.matches(DUCKDB_FAULTS)) {
                    both.compareValue(expression);
                }
            }
        }
    }

    private String cast() {
        String cast = random.pick("CAST;TRY_CAST");
        DataType target = random.pick(RandomValues.TYPES);
        return query(
                List.of(random.pick(RandomValues.TYPES)),
                operands -> cast + "(" + operands.get(0) + " AS " + target + ")");
    }

    private String call(ScalarFunction function) {
        List<DataType> arguments = List.of();
        for (int tries = 0;
                tries < TRIES_TO_FIT_A_SIGNATURE
                        && (arguments.isEmpty() || !RandomValues.fits(function.typing(), arguments));
                tries++) {
            arguments = Stream.generate(() -> random.oneIn(4) ? DataType.VARCHAR : random.pick(RandomValues.TYPES))
                    .limit(1 + random.below(3))
                    .toList();
        }
        boolean isInfix = List.of("like", "ilike", "glob").contains(function.name());
        return query(
                arguments,
                operands -> isInfix && operands.size() > 1
                        ? operands.get(0) + " " + function.name() + " "
                                + String.join(" ESCAPE ", operands.subList(1, operands.size()))
                        : Identifiers.quote(function.name()) + "(" + String.join(", ", operands) + ")");
    }

    private String query(List<DataType> arguments, Function<List<String>, String> expression) {
        boolean asColumns = random.oneIn(2);
        List<String> values = arguments.stream()
                .map(type -> (asColumns && random.oneIn(12) ? "NULL" : "'" + random.edge(type) + "'") + "::" + type)
                .toList();
        List<String> columns = List.of("a", "b", "c").subList(0, values.size());
        return asColumns
                ? expression.apply(columns) + " FROM (VALUES (" + String.join(", ", values) + ")) t("
                        + String.join(", ", columns) + ")"
                : expression.apply(values);
    }
}
