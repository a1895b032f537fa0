package io.firepanda.internal.plan.function;

import static io.firepanda.internal.plan.function.Overloads.ALL_INTEGERS;
import static io.firepanda.internal.plan.function.Overloads.FLOATS;
import static io.firepanda.internal.plan.function.Overloads.NUMBERS;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arithmetic and bitwise operators. */
final class OperatorFunctions {
    private static final String TIMESTAMPS = "TIMESTAMP TIMESTAMPTZ";

    private OperatorFunctions() {}

    static void register(FunctionRegistry registry) {
        Overloads plus = Overloads.each(NUMBERS, "$, $? -> $")
                .orEach("TIME " + TIMESTAMPS, "$, INTERVAL -> $", "INTERVAL, $ -> $")
                .orEach("INTERVAL TIME", "DATE, $ -> TIMESTAMP", "$, DATE -> TIMESTAMP")
                .or(
                        "DATE, INTEGER -> DATE",
                        "INTEGER, DATE -> DATE",
                        "INTERVAL, INTERVAL -> INTERVAL",
                        "T[], T[] -> T[]");
        Overloads minus = Overloads.each(NUMBERS + " INTERVAL", "$, $? -> $")
                .orEach("TIME " + TIMESTAMPS, "$, INTERVAL -> $")
                .orEach(TIMESTAMPS, "$, $ -> INTERVAL")
                .or("DATE, DATE -> BIGINT", "DATE, INTEGER -> DATE", "DATE, INTERVAL -> TIMESTAMP");
        Overloads times = Overloads.each(NUMBERS, "$, $ -> $")
                .or(
                        "INTERVAL, DOUBLE -> INTERVAL",
                        "DOUBLE, INTERVAL -> INTERVAL",
                        "BIGINT, INTERVAL -> INTERVAL",
                        "INTERVAL, BIGINT -> INTERVAL");
        Overloads.Refinement sum = whenDecimal(OperatorFunctions::decimalSum);
        registry.add(
                exact("+", plus, (signature, arguments) -> sum.apply(refuseLists(signature), arguments))
                        .withRange(OperatorFunctions::sumRange),
                "add");
        registry.add(
                exact(
                                "-",
                                minus,
                                (signature, arguments) -> arguments.size() == 1
                                        ? negation(signature, arguments.get(0))
                                        : sum.apply(signature, arguments))
                        .withRange(OperatorFunctions::differenceRange),
                "subtract");
        registry.add(
                exact("*", times, OperatorFunctions::product).withRange(OperatorFunctions::productRange), "multiply");
        registry.add(ScalarFunction.of("/", Overloads.each(FLOATS, "$, $ -> $").or("INTERVAL, DOUBLE -> INTERVAL"))
                .raisesWhen(signature -> signature.result().kind() == Kind.INTERVAL));
        registry.add(
                ScalarFunction.of("//", Overloads.each(ALL_INTEGERS + " " + FLOATS, "$, $ -> $"))
                        .withRange(OperatorFunctions::quotientRange),
                "divide");
        registry.add(
                ScalarFunction.of(
                                "%",
                                Overloads.each(NUMBERS, "$, $ -> $").strict().refine(OperatorFunctions::remainder))
                        .raisesWhen(signature -> !signature.parameter(0).isFloatingPoint())
                        .withRange(OperatorFunctions::quotientRange),
                "mod");
        Overloads bitwise = Overloads.each(ALL_INTEGERS, "$, $ -> $");
        for (String name : List.of("&", "|", "xor", ">>")) {
            registry.add(ScalarFunction.of(name, bitwise).neverRaises());
        }
        registry.partial("<<", bitwise);
        registry.total("bit_count", Overloads.each(ALL_INTEGERS, "$ -> TINYINT"));
        registry.add(
                ScalarFunction.of("~", Overloads.each(ALL_INTEGERS, "$ -> $")).neverRaises());
    }

    private static ScalarFunction exact(String name, Overloads overloads, Overloads.Refinement refinement) {
        return ScalarFunction.of(name, overloads.strict().refine(refinement))
                .raisesWhen(signature -> !signature.result().isFloatingPoint()
                        && signature.result().kind() != Kind.TIME);
    }

    private static Overloads.Refinement whenDecimal(BiFunction<DataType, DataType, Signature> rule) {
        return (signature, arguments) -> signature.result().kind() == Kind.DECIMAL && arguments.size() == 2
                ? rule.apply(signature.parameter(0), signature.parameter(1))
                : signature;
    }

    /** The smallest constant of an integer type is negated in the next wider type. */
    private static Signature negation(Signature signature, Argument operand) {
        List<DataType> widths =
                List.of(DataType.TINYINT, DataType.SMALLINT, DataType.INTEGER, DataType.BIGINT, DataType.HUGEINT);
        int width = widths.indexOf(operand.type());
        boolean widens = width >= 0
                && width < widths.size() - 1
                && operand.constant()
                        .get()
                        .equals(Optional.of(new Value(operand.type(), Decimals.min(operand.type()))));
        return widens ? Signature.uniform(1, widths.get(width + 1)) : signature;
    }

    /** DuckDB's + on lists skips a NULL list, which a strict operator cannot. */
    private static Signature refuseLists(Signature signature) {
        if (signature.result().isNested()) {
            throw new UnsupportedFeatureException("+ on lists is not supported: use list_concat or ||");
        }
        return signature;
    }

    /** The digits that hold both operands at the larger scale. */
    private static int alignedPrecision(DataType left, DataType right) {
        return Math.max(left.precision() - left.scale(), right.precision() - right.scale())
                + Math.max(left.scale(), right.scale());
    }

    private static Signature decimalSum(DataType left, DataType right) {
        return aligned(left, right, Math.min(alignedPrecision(left, right) + 1, DataType.MAX_PRECISION));
    }

    /** Operands that no one DECIMAL holds stay as they are, and give a DOUBLE. */
    private static Signature remainder(Signature signature, List<Argument> arguments) {
        if (signature.result().kind() != Kind.DECIMAL) {
            return signature;
        }
        int precision = alignedPrecision(signature.parameter(0), signature.parameter(1));
        return precision > DataType.MAX_PRECISION
                ? new Signature(Argument.types(arguments), DataType.DOUBLE)
                : aligned(signature.parameter(0), signature.parameter(1), precision);
    }

    /** Each operand is only brought to the result's scale, so that one that fits a {@code long} stays in that lane. */
    private static Signature aligned(DataType left, DataType right, int precision) {
        int scale = Math.max(left.scale(), right.scale());
        List<DataType> operands = Stream.of(left, right)
                .map(type -> DataType.decimal(Math.min(type.precision() - type.scale() + scale, precision), scale))
                .toList();
        return new Signature(operands, DataType.decimal(precision, scale));
    }

    /** A HUGEINT is multiplied as it is: it may have a digit more than any DECIMAL. */
    private static Signature product(Signature signature, List<Argument> arguments) {
        if (signature.result().kind() != Kind.DECIMAL) {
            return signature;
        }
        Signature typed = decimalProduct(signature.parameter(0), signature.parameter(1));
        int huge = Argument.types(arguments).indexOf(DataType.HUGEINT);
        return huge < 0 ? typed : typed.withParameter(huge, DataType.HUGEINT);
    }

    /** Scales add up. A product of two narrow operands is held to 18 digits, and checked. */
    private static Signature decimalProduct(DataType left, DataType right) {
        int scale = left.scale() + right.scale();
        if (scale > DataType.MAX_PRECISION) {
            throw new BindingException("The product of " + left + " and " + right + " needs a scale of " + scale
                    + ", more than a DECIMAL has. Cast an operand to DOUBLE or to a smaller scale.");
        }
        boolean staysNarrow = Math.max(left.precision(), right.precision()) <= Lane.MAX_LONG_PRECISION
                && scale < Lane.MAX_LONG_PRECISION;
        int precision = Math.min(
                left.precision() + right.precision(), staysNarrow ? Lane.MAX_LONG_PRECISION : DataType.MAX_PRECISION);
        return new Signature(List.of(left, right), DataType.decimal(precision, scale));
    }

    private static @Nullable ValueRange sumRange(Signature signature, List<ValueRange> ranges) {
        if (ranges.size() == 1) {
            return ranges.get(0);
        }
        ValueRange left = ranges.get(0);
        ValueRange right = ranges.get(1);
        ValueRange sum = new ValueRange(left.min().add(right.min()), left.max().add(right.max()));
        if (signature.result().kind() == Kind.DATE) {
            return isFiniteDate(left) && isFiniteDate(right) && isFiniteDate(sum) ? sum : null;
        }
        return Decimals.isExact(signature.result()) ? sum : null;
    }

    private static boolean isFiniteDate(ValueRange range) {
        return range.min().abs().max(range.max().abs()).compareTo(BigInteger.valueOf(Dates.INFINITY)) < 0;
    }

    private static @Nullable ValueRange differenceRange(Signature signature, List<ValueRange> ranges) {
        ValueRange last = ranges.get(ranges.size() - 1);
        ValueRange negated = new ValueRange(last.max().negate(), last.min().negate());
        return ranges.size() == 1 ? negated : sumRange(signature, List.of(ranges.get(0), negated));
    }

    private static @Nullable ValueRange productRange(Signature signature, List<ValueRange> ranges) {
        ValueRange right = ranges.get(1);
        List<BigInteger> corners = Stream.of(ranges.get(0).min(), ranges.get(0).max())
                .flatMap(left -> Stream.of(left.multiply(right.min()), left.multiply(right.max())))
                .toList();
        return Decimals.isExact(signature.result())
                ? new ValueRange(Collections.min(corners), Collections.max(corners))
                : null;
    }

    /** By a positive divisor, quotient and remainder lie between zero and the dividend. */
    private static @Nullable ValueRange quotientRange(Signature signature, List<ValueRange> ranges) {
        ValueRange dividend = ranges.get(0);
        return Decimals.isExact(signature.result()) && ranges.get(1).min().signum() > 0
                ? new ValueRange(
                        dividend.min().min(BigInteger.ZERO), dividend.max().max(BigInteger.ZERO))
                : null;
    }
}
