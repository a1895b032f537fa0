package io.firepanda.internal.exec.function.math;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NarrowView;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import java.math.BigInteger;
import java.util.stream.LongStream;

/** Functions on exact numbers. */
final class IntegerKernels {
    /** Both 34! and the middle coefficient of 131 exceed HUGEINT, so this many factors are enough to show an overflow. */
    private static final int MAX_FACTORS = 128;

    private IntegerKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("gcd", Row.each(IntegerKernels::gcd));
        catalog.addScalar("lcm", Row.each(row -> {
            BigInteger product = row.getExact(0).multiply(row.getExact(1)).abs();
            row.setExact(
                    product.signum() == 0
                            ? product
                            : product.divide(row.getExact(0).gcd(row.getExact(1))));
        }));
        catalog.addScalar("factorial", Row.each(row -> row.setExact(falling(row.getLong(0), row.getLong(0)))));
        catalog.addScalar("binom", Row.each(row -> {
            long total = row.getLong(0);
            long chosen = Math.min(row.getLong(1), total - row.getLong(1));
            row.setExact(
                    total >= 0 && row.getLong(1) > total
                            ? BigInteger.ZERO
                            : falling(total, chosen).divide(falling(chosen, chosen)));
        }));
    }

    private static void gcd(Row row) {
        if (!(row.out() instanceof LongVector)
                || row.getLong(0) == Long.MIN_VALUE
                || row.getLong(1) == Long.MIN_VALUE) {
            row.setExact(row.getExact(0).gcd(row.getExact(1)));
            return;
        }
        long larger = Math.abs(row.getLong(0));
        for (long smaller = Math.abs(row.getLong(1)), rest; smaller != 0; larger = smaller, smaller = rest) {
            rest = larger % smaller;
        }
        row.setLong(larger);
    }

    /** The product of {@code count} integers from {@code first} down. */
    private static BigInteger falling(long first, long count) {
        if (first < 0 || count < 0) {
            throw new DataException("A negative number has no factorial");
        }
        if (count > MAX_FACTORS) {
            throw new DataException("A product of " + count + " factors is out of range for HUGEINT");
        }
        return LongStream.range(0, count)
                .mapToObj(index -> BigInteger.valueOf(first - index))
                .reduce(BigInteger.ONE, BigInteger::multiply);
    }

    static ScalarKernel sign() {
        return Row.kernel(row -> {
            Int128 value = new Int128().load(row.argument(0), row.index());
            row.setLong(value.high() >> 63 | Math.abs(Long.signum(value.high() | value.low())));
        });
    }

    static ScalarKernel abs() {
        NarrowView input = new NarrowView();
        ScalarKernel checked = Row.kernel(row -> row.setExact(row.getExact(0).abs()));
        return NullTolerant.of((arguments, out, count) -> {
            boolean isNarrow = input.read(arguments[0], count);
            input.measure(count);
            if (!isNarrow || input.min() < -Decimals.max(out.type())) {
                checked.apply(arguments, out, count);
                return;
            }
            long[] values = input.values();
            long[] results = NarrowView.target(out);
            for (int row = 0; row < count; row++) {
                results[row] = Math.abs(values[row]);
            }
            NarrowView.finish(out, count, 0, Math.max(-input.min(), input.max()));
        });
    }
}
