package io.firepanda.jdbc;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.Typing;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded choices, and values of every type as text that casts to it. */
final class RandomValues {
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
        edges(DataType.UTINYINT, "0|1|7|200|255");
        edges(DataType.USMALLINT, "0|2|65535");
        edges(DataType.UINTEGER, "0|3|4294967295");
        edges(DataType.UBIGINT, "0|1|5|9223372036854775808|18446744073709551615");
        edges(
                DataType.UUID,
                "00000000-0000-4000-8000-000000000001|ffffffff-ffff-ffff-ffff-ffffffffffff|01890a5d-ac96-774b-bcce-b302099a8057");
        edges(DataType.JSON, "1|-2.50|null|true|\"a\"|\"2024-02-29\"|[]|[1, 2]|{\"a\": 1, \"b\": [null, \"x\"]}");
        edges(DataType.TIMESTAMP_S, "1970-01-01|2024-02-29 23:59:59|1969-12-31 23:59:59|infinity");
        edges(DataType.TIMESTAMP_MS, "1970-01-01|2024-02-29 23:59:59.999|1969-12-31 23:59:59.5");
        edges(
                DataType.TIMESTAMP_NS,
                "1970-01-01|2024-02-29 23:59:59.9999994|1969-12-31 23:59:59.5|2023-01-31 12:00:00.000000001");
        edges(DataType.enumOf(List.of("week", "a", "1")), "week|a|1");
        edges(DataType.map(DataType.VARCHAR, DataType.INTEGER), "{}|{a=1}|{b=NULL, a=2, 1=3}");
        edges(DataType.array(DataType.DOUBLE, 3), "[1, 2, 3]|[0, -1.5, 2]|[1, NULL, 1]");
    }

    static final List<DataType> TYPES = List.copyOf(EDGES.keySet());

    private final Random random = new Random(Differential.SEED);

    private static void edges(DataType type, String texts) {
        EDGES.put(type, List.of(texts.split("\\|")));
    }

    /** Whether a function may take arguments of these types. */
    static boolean fits(Typing typing, List<DataType> arguments) {
        try {
            return typing.resolve(arguments.stream().map(Argument::of).toList()) != null;
        } catch (BindingException | UnsupportedFeatureException needsAConstantOrIsRefused) {
            return true;
        }
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** One of several choices that semicolons part. A choice may be empty. */
    String pick(String choices) {
        return pick(List.of(choices.split(";", -1)));
    }

    /** A value at a limit of its type, or one that functions treat specially. */
    String edge(DataType type) {
        return pick(EDGES.get(type));
    }

    /** A value far from its type's limits, from few enough that some repeat. */
    String ordinary(DataType type) {
        int number = below(41) - 15;
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT -> String.valueOf(number);
            case UTINYINT, USMALLINT, UINTEGER, UBIGINT -> String.valueOf(Math.abs(number));
            case FLOAT, DOUBLE -> String.valueOf(number / 4.0);
            case DECIMAL -> number + "." + pick("0;07;5;99");
            case DATE -> LocalDate.of(1970, 1, 1).plusDays(3L * number).toString();
            case TIME ->
                LocalTime.NOON
                        .plusMinutes(47L * number)
                        .plusNanos(1000L * below(3))
                        .toString();
            case TIMESTAMP, TIMESTAMPTZ -> ordinary(DataType.DATE) + " " + ordinary(DataType.TIME);
            case INTERVAL -> below(3) - 1 + " months " + number % 7 + " days " + number * 1_000_003 + " microseconds";
            default -> edge(type);
        };
    }
}
