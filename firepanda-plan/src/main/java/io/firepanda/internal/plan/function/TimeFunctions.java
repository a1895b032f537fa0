package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.time.DatePart;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import io.firepanda.types.Field;
import java.util.List;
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
        for (DatePart unit : DatePart.units()) {
            String count = unit == DatePart.SECOND || unit == DatePart.MILLISECOND ? "DOUBLE" : "BIGINT";
            registry.add(ScalarFunction.of(unit.constructorName(), Overloads.of(count + " -> INTERVAL")));
        }
    }

    private static ScalarFunction field(DatePart part) {
        boolean isZone = part.compareTo(DatePart.TIMEZONE) >= 0;
        boolean appliesToTime =
                isZone || part == DatePart.EPOCH || (part.micros() > 0 && part.micros() < Timestamps.MICROS_PER_DAY);
        Overloads overloads = Overloads.each(
                appliesToTime ? ALL : DATES + " INTERVAL", part.isFractional() ? "$ -> DOUBLE" : "$ -> BIGINT");
        if (part == DatePart.TIMEZONE) {
            overloads = overloads.or("VARCHAR, TIMESTAMP -> TIMESTAMPTZ", "VARCHAR, TIMESTAMPTZ -> TIMESTAMP");
        }
        return ScalarFunction.of(part.functionName(), overloads)
                .raisesWhen(signature -> isZone
                        || (signature.parameter(0).kind() != Kind.DATE
                                && signature.parameter(0).kind() != Kind.TIMESTAMP));
    }

    /** A part that is named by a constant becomes that part's own function, which is known not to raise. */
    private static @Nullable ExprId datePart(Macro.Resolver resolver, List<ExprId> arguments) {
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
