package io.firepanda.internal.exec.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.cast.Casts;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.Signature;
import io.firepanda.internal.plan.function.ValueRange;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The arithmetic and cast kernels against BigInteger, on every path: proven by bounds, measured, and checked by row. */
class ExactKernelsTest {
    private static final int ROWS = 4;
    private static final List<DataType> TYPES = List.of(
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INTEGER,
            DataType.BIGINT,
            DataType.HUGEINT,
            DataType.decimal(4, 2),
            DataType.decimal(15, 2),
            DataType.decimal(18, 0),
            DataType.decimal(18, 18),
            DataType.decimal(19, 1),
            DataType.decimal(38, 0),
            DataType.decimal(38, 19));
    private static final Map<String, BinaryOperator<BigInteger>> OPERATORS = new TreeMap<>(Map.of(
            "+",
            BigInteger::add,
            "-",
            BigInteger::subtract,
            "*",
            BigInteger::multiply,
            "//",
            BigInteger::divide,
            "%",
            BigInteger::remainder));

    @Property(seed = "1", tries = 4000)
    void arithmeticIsExactOrRaises(@ForAll Random random) {
        String name = pick(random, List.copyOf(OPERATORS.keySet()));
        Signature signature = FunctionRegistry.builtIn()
                .scalar(name)
                .typing()
                .resolve(List.of(Argument.of(pick(random, TYPES)), Argument.of(pick(random, TYPES))));
        if (signature.result().isFloatingPoint()) {
            return;
        }
        List<BigInteger> left = values(random, signature.parameters().get(0));
        List<BigInteger> right = values(random, signature.parameters().get(1));
        List<BigInteger> expected = new ArrayList<>();
        boolean raises = false;
        for (int row = 0; row < ROWS; row++) {
            BigInteger first = left.get(row);
            BigInteger second = right.get(row);
            boolean isNull = first == null || second == null;
            boolean divides = !isNull && (name.equals("//") || name.equals("%"));
            raises |= divides && (second.signum() == 0 || !fits(first.divide(second), signature.result()));
            expected.add(isNull || raises ? null : OPERATORS.get(name).apply(first, second));
            raises |= !fits(expected.get(row), signature.result());
        }
        Vector[] operands = {
            KernelHarness.exact(signature.parameters().get(0), left, random.nextBoolean()),
            KernelHarness.exact(signature.parameters().get(1), right, random.nextBoolean())
        };
        check(
                () -> KernelHarness.run(KernelHarness.kernel(name, signature), signature.result(), operands),
                expected,
                raises);
    }

    @Property(seed = "2", tries = 4000)
    void castsRoundAndKeepToTheTarget(@ForAll Random random, @ForAll boolean orNull) {
        DataType from = pick(random, TYPES);
        DataType to = pick(random, TYPES);
        List<BigInteger> values = values(random, from);
        List<BigInteger> rescaled = values.stream()
                .map(value -> value == null
                        ? null
                        : new BigDecimal(value, from.scale())
                                .setScale(to.scale(), RoundingMode.HALF_UP)
                                .unscaledValue())
                .toList();
        boolean allFit = rescaled.stream().allMatch(value -> fits(value, to));
        assertThat(allFit || Coercion.castCanRaise(from, to)).isTrue();
        Vector input = KernelHarness.exact(from, values, random.nextBoolean());
        check(
                () -> KernelHarness.run(Casts.kernel(from, to, orNull, KernelHarness.CONTEXT), to, input),
                rescaled.stream().map(value -> fits(value, to) ? value : null).toList(),
                !allFit && !orNull);
    }

    private static void check(Supplier<Vector> run, List<BigInteger> expected, boolean raises) {
        if (raises) {
            assertThatThrownBy(run::get).isInstanceOf(DataException.class);
            return;
        }
        Vector out = run.get();
        for (int row = 0; row < ROWS; row++) {
            assertThat(out.isNull(row) ? null : Value.at(out, row).unscaled()).isEqualTo(expected.get(row));
            if (out instanceof LongVector longs && !out.isNull(row)) {
                assertThat(longs.values()[row]).isBetween(longs.min(), longs.max());
            }
        }
    }

    private static boolean fits(BigInteger value, DataType type) {
        return value == null || ValueRange.of(type).contains(new ValueRange(value, value));
    }

    /** Values of one magnitude, mixed with NULLs and the limits of the type. */
    private static List<BigInteger> values(Random random, DataType type) {
        ValueRange range = ValueRange.of(type);
        int bits = random.nextInt(range.max().bitLength());
        return IntStream.range(0, ROWS)
                .mapToObj(row -> switch (random.nextInt(24)) {
                    case 0, 1 -> null;
                    case 2 -> range.min();
                    case 3 -> range.max();
                    case 4 -> BigInteger.ONE.negate();
                    default ->
                        random.nextInt(4) == 0 ? new BigInteger(bits, random).negate() : new BigInteger(bits, random);
                })
                .toList();
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
