package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.ScalarFunction;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Calls every scalar function and cast on edge values, as constants and as columns, and compares the value, the type and
 * whether it raises with DuckDB. {@code -Dexpressions=N} and {@code -Dseed=N} make a longer or another run.
 */
class ExpressionDifferentialTest {
    private static final int EXPRESSIONS = Integer.getInteger("expressions", 1000);
    private static final long SEED = Long.getLong("seed", 1);
    private static final int TRIES_TO_FIT_A_SIGNATURE = 400;
    private static final String ERROR = "an error";

    /** Their results are huge for the largest integers, or in an order that DuckDB does not define. */
    private static final Set<String> LEFT_OUT = Set.of(
            "repeat", "range", "generate_series", "lpad", "rpad", "list_resize", "list_distinct", "list_intersect");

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
            // It looks for NULL elements even in a row whose other list is NULL.
            ".*list_(cosine|distance|inner|negative).*NULL::.*");

    private static final Map<DataType, List<String>> EDGES = new LinkedHashMap<>();

    static {
        edges(DataType.BOOLEAN, "true|false");
        edges(DataType.TINYINT, "0|1|-1|7|127|-128");
        edges(DataType.SMALLINT, "0|2|-3|32767|-32768");
        edges(DataType.INTEGER, "0|1|-1|2|-2|12|31|2024|2147483647|-2147483648");
        edges(DataType.BIGINT, "0|1|-1|3|64|4294967296|9223372036854775807|-9223372036854775808");
        edges(
                DataType.HUGEINT,
                "0|-1|5|18446744073709551616|170141183460469231731687303715884105727|-170141183460469231731687303715884105727");
        edges(DataType.FLOAT, "0|-0.0|0.1|-2.5|16777216|3e38|inf|nan");
        edges(DataType.DOUBLE, "0|-0.0|0.5|1.5|-2.5|0.1|123456.789|1e18|-1e308|5e-324|inf|-inf|nan");
        edges(DataType.decimal(4, 2), "0|0.5|-1.25|2.5|99.99|-99.99");
        edges(DataType.decimal(18, 3), "0|1.005|-1234.5|999999999999999.999");
        edges(DataType.decimal(38, 10), "0|-0.5|3.1415926535|9999999999999999999999999999.9999999999");
        edges(
                DataType.VARCHAR,
                "| |a|Hello, World|héllo wörld|日本語|a,b,,c|%l_|l+|(.)o|1|-2.5|1e3|true|2024-02-29|12:30:00|1 day|[1, NULL]|year|month|week|hour|epoch|%Y-%m-%d|Europe/Paris");
        edges(DataType.BLOB, "|abc|\\x00\\xFF");
        edges(DataType.DATE, "1970-01-01|2024-02-29|2023-01-31|1969-12-31|2021-01-03|0001-01-01|infinity|-infinity");
        edges(DataType.TIME, "00:00:00|12:34:56.789|23:59:59.999999");
        edges(
                DataType.TIMESTAMP,
                "1970-01-01|2024-02-29 23:59:59.999999|2023-01-31 12:00:00|1969-12-31 23:59:59.5|infinity");
        edges(DataType.TIMESTAMPTZ, "2024-03-31 01:30:00+00|1999-12-31 23:00:00-05|-infinity");
        edges(DataType.INTERVAL, "0 days|1 month|-1 day|14 months 3 days 04:05:06.789|36 hours|-1 microsecond");
        edges(DataType.list(DataType.INTEGER), "[]|[1]|[3, 1, NULL, 3]|[2, -1]");
        edges(DataType.list(DataType.DOUBLE), "[]|[1.5, -2]|[0.0, nan]");
        edges(DataType.list(DataType.VARCHAR), "[]|[a, NULL, é]|[year, month]");
        edges(
                DataType.struct(List.of(new Field("a", DataType.INTEGER), new Field("b", DataType.VARCHAR))),
                "{a: 1, b: x}|{a: NULL}");
    }

    private final Random random = new Random(SEED);
    private final List<DataType> types = List.copyOf(EDGES.keySet());

    private static void edges(DataType type, String texts) {
        EDGES.put(type, List.of(texts.split("\\|")));
    }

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
        List<String> disagreements = new ArrayList<>();
        Connection duck = oracle();
        try (Connection ours = DriverManager.getConnection("jdbc:firepanda:")) {
            for (int count = 0; count < EXPRESSIONS; count++) {
                String sql = switch (random.nextInt(8)) {
                    case 0 -> cast();
                    case 1 -> call(registry.scalar(pick(List.of("+", "-", "*", "/", "//", "%"))));
                    default -> call(pick(functions));
                };
                String expected = answer(duck, sql);
                String actual = answer(ours, sql);
                if (expected != null && expected.contains("INTERNAL Error")) {
                    // DuckDB has no answer here, and refuses all further work in this database.
                    duck.close();
                    duck = oracle();
                } else if (actual != null && !sql.matches(DUCKDB_FAULTS) && !agree(String.valueOf(expected), actual)) {
                    disagreements.add(
                            String.format(Locale.ROOT, "%s gives %.200s instead of %.200s", sql, actual, expected));
                }
            }
        } finally {
            duck.close();
        }
        assertThat(String.join("\n", disagreements)).isEmpty();
    }

    private static Connection oracle() throws SQLException {
        Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = duck.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'; SET threads = 1; PRAGMA disable_optimizer");
        }
        return duck;
    }

    private String cast() {
        String cast = pick(List.of("CAST", "TRY_CAST"));
        DataType target = pick(types);
        return query(List.of(pick(types)), operands -> cast + "(" + operands.get(0) + " AS " + target + ")");
    }

    private String call(ScalarFunction function) {
        List<DataType> arguments = List.of();
        for (int tries = 0;
                tries < TRIES_TO_FIT_A_SIGNATURE && (arguments.isEmpty() || !fits(function, arguments));
                tries++) {
            arguments = Stream.generate(() -> random.nextInt(4) == 0 ? DataType.VARCHAR : pick(types))
                    .limit(1 + random.nextInt(3))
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

    private static boolean fits(ScalarFunction function, List<DataType> arguments) {
        try {
            return function.typing()
                            .resolve(arguments.stream().map(Argument::of).toList())
                    != null;
        } catch (BindingException | UnsupportedFeatureException needsAConstantOrIsRefused) {
            return true;
        }
    }

    private String query(List<DataType> arguments, Function<List<String>, String> expression) {
        boolean asColumns = random.nextBoolean();
        List<String> values = arguments.stream()
                .map(type -> (asColumns && random.nextInt(12) == 0 ? "NULL" : "'" + pick(EDGES.get(type)) + "'") + "::"
                        + type)
                .toList();
        List<String> columns = List.of("a", "b", "c").subList(0, values.size());
        String source = asColumns
                ? expression.apply(columns) + " AS v FROM (VALUES (" + String.join(", ", values) + ")) t("
                        + String.join(", ", columns) + ")"
                : expression.apply(values) + " AS v";
        return "SELECT typeof(v), v::VARCHAR FROM (SELECT " + source + ")";
    }

    /** The type and the value, or null for a refusal. */
    private static String answer(Connection connection, String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            result.next();
            return result.getString(1) + " "
                    + String.valueOf(result.getString(2)).replace("-nan", "nan");
        } catch (SQLFeatureNotSupportedException refused) {
            return null;
        } catch (SQLException e) {
            return "XX000".equals(e.getSQLState()) || e.getMessage().contains("INTERNAL Error")
                    ? e.getMessage()
                    : ERROR;
        }
    }

    /** Mathematical libraries differ in the last digits. */
    private static boolean agree(String expected, String actual) {
        String number = "(FLOAT|DOUBLE) -?\\d.*";
        if (!expected.matches(number) || !actual.matches(number) || expected.charAt(0) != actual.charAt(0)) {
            return expected.equals(actual);
        }
        double wanted = Double.parseDouble(expected.substring(expected.indexOf(' ')));
        double found = Double.parseDouble(actual.substring(actual.indexOf(' ')));
        return Math.abs(wanted - found) <= Math.abs(wanted) * (expected.startsWith("FLOAT") ? 1e-6 : 1e-9);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
