package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TimePattern;
import io.firepanda.internal.core.time.DatePart;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.plan.function.Macro.Term;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import io.firepanda.types.Field;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions on dates, times, timestamps and intervals. */
final class TimeFunctions {
    private static final String DATES = "DATE TIMESTAMP TIMESTAMPTZ";
    private static final String ALL = DATES + " TIME INTERVAL";

    private TimeFunctions() {}

    static void register(FunctionRegistry registry) {
        for (DatePart part : DatePart.values()) {
            registry.add(
                    field(part),
                    switch (part) {
                        case DAY -> new String[] {"dayofmonth"};
                        case WEEK -> new String[] {"weekofyear"};
                        case DAYOFWEEK -> new String[] {"weekday"};
                        default -> new String[0];
                    });
        }
        registry.add(ScalarFunction.of(
                "datepart",
                Overloads.each(ALL, "VARCHAR, $ -> DOUBLE", "VARCHAR[], $ -> DOUBLE")
                        .refine(TimeFunctions::typeOfNamedPart)));
        registry.add(new Macro("date_part", TimeFunctions::datePart));
        calendar(registry);
        constructors(registry);
        for (DatePart unit : DatePart.units()) {
            String count = unit == DatePart.SECOND || unit == DatePart.MILLISECOND ? "DOUBLE" : "BIGINT";
            registry.add(ScalarFunction.of(unit.constructorName(), Overloads.of(count + " -> INTERVAL")));
        }
    }

    private static void calendar(FunctionRegistry registry) {
        registry.partial(
                "date_trunc datetrunc",
                Overloads.each("TIMESTAMP TIMESTAMPTZ INTERVAL", "VARCHAR, $ -> $")
                        .or("VARCHAR, DATE -> TIMESTAMP"));
        registry.partial("date_diff datediff", Overloads.each(DATES + " TIME", "VARCHAR, $, $ -> BIGINT"));
        registry.partial("date_sub datesub", Overloads.each(DATES + " TIME", "VARCHAR, $, $ -> BIGINT"));
        registry.partial("last_day", Overloads.each(DATES, "$ -> DATE"));
        registry.partial(
                "time_bucket",
                Overloads.each(DATES + " TIME", "INTERVAL, $, $? -> $", "INTERVAL, $, INTERVAL -> $")
                        .or("INTERVAL, TIMESTAMPTZ, VARCHAR -> TIMESTAMPTZ"));
        registry.partial("age", Overloads.each("TIMESTAMP TIMESTAMPTZ", "$, $? -> INTERVAL"));
        registry.partial("dayname", Overloads.each(DATES, "$ -> VARCHAR"));
        registry.partial("monthname", Overloads.each(DATES, "$ -> VARCHAR"));
        registry.partial(
                "strftime",
                Overloads.each(DATES, "$, VARCHAR -> VARCHAR", "VARCHAR, $ -> VARCHAR")
                        .refine(TimeFunctions::checkFormat));
        Overloads parse = Overloads.of("VARCHAR, VARCHAR -> TIMESTAMP", "VARCHAR, VARCHAR[] -> TIMESTAMP")
                .refine(TimeFunctions::typeOfParsed);
        registry.partial("strptime", parse);
        registry.total("try_strptime", parse);
    }

    private static void constructors(FunctionRegistry registry) {
        String parts = "BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE";
        DataType fields = DataType.struct(Stream.of("year", "month", "day")
                .map(name -> new Field(name, DataType.BIGINT))
                .toList());
        registry.partial(
                "make_date",
                Overloads.of("BIGINT, BIGINT, BIGINT -> DATE", "INTEGER -> DATE", "STRUCT -> DATE")
                        .refine((signature, arguments) ->
                                !signature.parameter(0).isNested()
                                        ? signature
                                        : Coercion.implicitCost(arguments.get(0), fields) == Coercion.NONE
                                                ? null
                                                : signature.withParameter(0, fields)));
        registry.partial("make_time", "BIGINT, BIGINT, DOUBLE -> TIME");
        registry.partial("make_timestamp", parts + " -> TIMESTAMP", "BIGINT -> TIMESTAMP");
        registry.partial("make_timestamptz", parts + ", VARCHAR? -> TIMESTAMPTZ", "BIGINT -> TIMESTAMPTZ");
        registry.partial("make_timestamp_ms", "BIGINT -> TIMESTAMP");
        registry.partial("to_timestamp", "DOUBLE -> TIMESTAMPTZ");
        Overloads count = Overloads.each(ALL, "$ -> BIGINT");
        registry.partial("epoch_ms", count.or("BIGINT -> TIMESTAMP"));
        registry.partial("epoch_us", count);
        registry.partial("epoch_ns", count.or("TIMESTAMP_NS -> BIGINT"));
        registry.partial("make_timestamp_ns", "BIGINT -> TIMESTAMP_NS");
        clock(registry, "now get_current_timestamp transaction_timestamp", "TIMESTAMPTZ");
        clock(registry, "today current_date", "DATE");
        clock(registry, "current_localtimestamp", "TIMESTAMP");
        clock(registry, "current_localtime", "TIME");
    }

    /** The clock stands still within a statement. It counts as volatile so that no plan, which may be reused, holds its value. */
    private static void clock(FunctionRegistry registry, String names, String type) {
        registry.add(
                names,
                name -> ScalarFunction.of(name, Overloads.of("-> " + type))
                        .asVolatile()
                        .neverRaises());
    }

    private static Signature checkFormat(Signature signature, List<Argument> arguments) {
        // DuckDB lets the format vary by row only for TIMESTAMPTZ.
        if (signature.parameter(0).equals(DataType.TIMESTAMPTZ) && Constants.text(arguments.get(1)) == null) {
            return signature;
        }
        Value format = Constants.require(
                arguments.get(signature.parameters().indexOf(DataType.VARCHAR)), "The format of strftime");
        if (!format.isNull()) {
            TimePattern.of(format.asString());
        }
        return signature;
    }

    private static Signature typeOfParsed(Signature signature, List<Argument> arguments) {
        String role = "The format of strptime";
        Value format = Constants.require(arguments.get(1), role);
        List<String> patterns = format.isNull()
                ? List.of()
                : format.type().isNested() ? Constants.texts(arguments.get(1), role) : List.of(format.asString());

        return patterns.stream()
                                .map(TimePattern::of)
                                .filter(TimePattern::hasZone)
                                .count()
                        > 0
                ? signature.returning(DataType.TIMESTAMPTZ)
                : signature;
    }

    private static ScalarFunction field(DatePart part) {
        boolean isZone = part.isZone();
        boolean appliesToTime =
                isZone || part == DatePart.EPOCH || (part.micros() > 0 && part.micros() < Timestamps.MICROS_PER_DAY);
        String types = appliesToTime ? ALL : part == DatePart.JULIAN ? DATES : DATES + " INTERVAL";
        Overloads overloads = Overloads.each(types, part.isFractional() ? "$ -> DOUBLE" : "$ -> BIGINT");
        if (part == DatePart.TIMEZONE) {
            overloads = overloads.or("VARCHAR, TIMESTAMP -> TIMESTAMPTZ", "VARCHAR, TIMESTAMPTZ -> TIMESTAMP");
        }
        return ScalarFunction.of(part.functionName(), overloads)
                .raisesWhen(signature -> isZone
                        || (signature.parameter(0).kind() != Kind.DATE
                                && signature.parameter(0).kind() != Kind.TIMESTAMP));
    }

    /** A part that is named by a constant becomes that part's own function, which is known not to raise. */
    private static @Nullable Term datePart(Macro.Resolver resolver, List<Term> arguments) {
        if (arguments.size() != 2) {
            return null;
        }
        String name = Constants.text(resolver.describe(arguments.get(0)));
        return name == null
                ? resolver.call("datepart", arguments)
                : resolver.call(DatePart.require(name).functionName(), arguments.subList(1, 2));
    }

    private static Signature typeOfNamedPart(Signature signature, List<Argument> arguments) {
        if (signature.parameter(0).kind() == Kind.LIST) {
            return signature.returning(
                    StructFunctions.struct(Constants.texts(arguments.get(0), "The parts of date_part").stream()
                            .map(name -> new Field(name, typeOf(name)))
                            .toList()));
        }
        String name = Constants.text(arguments.get(0));
        return name == null ? signature : signature.returning(typeOf(name));
    }

    private static DataType typeOf(String part) {
        return DatePart.require(part).isFractional() ? DataType.DOUBLE : DataType.BIGINT;
    }
}
