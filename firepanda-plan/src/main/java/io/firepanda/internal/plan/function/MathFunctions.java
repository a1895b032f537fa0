package io.firepanda.internal.plan.function;

import static io.firepanda.internal.plan.function.Overloads.ALL_INTEGERS;
import static io.firepanda.internal.plan.function.Overloads.FLOATS;
import static io.firepanda.internal.plan.function.Overloads.NUMBERS;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.List;

/** Functions on numbers. Outside its domain a function on DOUBLE gives NaN or an infinity, never an error. */
final class MathFunctions {
    private static final List<String> ON_DOUBLE = List.of(
            "sqrt", "cbrt", "exp", "ln", "log2", "log10", "sin", "cos", "tan", "cot", "asin", "acos", "atan", "sinh",
            "cosh", "tanh", "asinh", "acosh", "atanh", "degrees", "radians", "gamma", "lgamma", "even");

    private MathFunctions() {}

    static void register(FunctionRegistry registry) {
        ON_DOUBLE.forEach(name -> registry.total(name, "DOUBLE -> DOUBLE"));
        registry.total("log", "DOUBLE, DOUBLE? -> DOUBLE");
        registry.total("pow power ** ^", "DOUBLE, DOUBLE -> DOUBLE");
        registry.total("atan2", "DOUBLE, DOUBLE -> DOUBLE");
        registry.total("nextafter", Overloads.each(FLOATS, "$, $ -> $"));
        registry.total("isnan", Overloads.each(FLOATS, "$ -> BOOLEAN"));
        registry.total("signbit", Overloads.each(FLOATS, "$ -> BOOLEAN"));
        for (String name : List.of("isinf", "isfinite")) {
            registry.total(name, Overloads.each(FLOATS + " DATE TIMESTAMP TIMESTAMPTZ", "$ -> BOOLEAN"));
        }
        registry.total("sign", Overloads.each(ALL_INTEGERS + " " + FLOATS, "$ -> TINYINT"));
        registry.add(
                ScalarFunction.of("abs", Overloads.each(NUMBERS, "$ -> $"))
                        .raisesWhen(signature -> signature.result().isInteger())
                        .withRange((signature, ranges) -> new ValueRange(
                                BigInteger.ZERO,
                                ranges.get(0)
                                        .min()
                                        .abs()
                                        .max(ranges.get(0).max().abs()))),
                "@");
        registry.partial("factorial !__postfix", "INTEGER -> HUGEINT");
        registry.partial("binom", "INTEGER, INTEGER -> HUGEINT");
        registry.partial("gcd greatest_common_divisor", Overloads.each("BIGINT HUGEINT", "$, $ -> $"));
        registry.partial("lcm least_common_multiple", Overloads.each("BIGINT HUGEINT", "$, $ -> $"));
        registry.add(ScalarFunction.of("random", Overloads.of("-> DOUBLE"))
                .asVolatile()
                .neverRaises());
        registry.add(
                ScalarFunction.of("setseed", Overloads.of("DOUBLE -> NULL")).asVolatile());
        registry.add(
                ScalarFunction.of("nextval", Overloads.of("VARCHAR -> BIGINT")).asVolatile());
        registry.add(
                ScalarFunction.of("currval", Overloads.of("VARCHAR -> BIGINT")).asVolatile());
        registry.add(ScalarFunction.of("setval", Overloads.of("VARCHAR, BIGINT, BOOLEAN? -> BIGINT"))
                .asVolatile());
        rounding(registry, "ceil ceiling", Overloads.each(FLOATS + " DECIMAL", "$ -> $"));
        rounding(registry, "floor", Overloads.each(FLOATS + " DECIMAL", "$ -> $"));
        rounding(registry, "round", Overloads.each(Overloads.SIGNED_NUMBERS, "$, INTEGER? -> $"));
        rounding(registry, "trunc", Overloads.each(NUMBERS, "$, INTEGER? -> $"));
        rounding(registry, "round_even roundbankers", Overloads.each(Overloads.SIGNED_NUMBERS, "$, INTEGER -> $"));
    }

    /** Only a result without a fraction can outgrow its type, as 127 does in TINYINT when it is rounded to tens. */
    private static void rounding(FunctionRegistry registry, String names, Overloads overloads) {
        registry.add(
                names,
                name -> ScalarFunction.of(name, overloads.strict().refine(MathFunctions::roundedType))
                        .raisesWhen(signature -> Decimals.isExact(signature.result())
                                && signature.result().scale() == 0
                                && signature.parameters().size() > 1));
    }

    private static Signature roundedType(Signature signature, List<Argument> arguments) {
        DataType type = signature.result();
        if (type.kind() != DataType.Kind.DECIMAL) {
            return signature;
        }
        Value places = arguments.size() < 2
                ? Value.integer(0)
                : Constants.require(arguments.get(1), "The number of places of a DECIMAL");
        if (places.isNull()) {
            return signature;
        }
        long scale = Constants.cast(places, DataType.INTEGER).asLong();
        int carry = scale < 0 && type.scale() == 0 && type.precision() < DataType.MAX_PRECISION ? 1 : 0;
        return signature.returning(DataType.decimal(
                type.precision() + carry, (int) Math.max(0, Math.min(scale, type.scale()))));
    }
}
