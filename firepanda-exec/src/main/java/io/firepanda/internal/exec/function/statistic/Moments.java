package io.firepanda.internal.exec.function.statistic;

import io.firepanda.errors.DataException;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import org.jspecify.annotations.Nullable;

/** Variance, skewness and kurtosis, from sums of powers of the distance to the running mean, which do not cancel. */
final class Moments extends DoubleStates {
    private static final int MEAN = 1;
    private static final int SQUARES = 2;
    private static final int CUBES = 3;
    private static final int FOURTHS = 4;

    /** A result from the count and the second to fourth central moments; null for NULL. */
    @FunctionalInterface
    private interface Formula {
        @Nullable
        Double of(double count, double second, double third, double fourth);
    }

    private final int order;
    private final Formula formula;

    private Moments(int order, Formula formula) {
        super(order + 1);
        this.order = order;
        this.formula = formula;
    }

    static void register(KernelCatalog catalog) {
        add(catalog, "var_pop", SQUARES, (n, m2, m3, m4) -> m2);
        add(catalog, "stddev_pop", SQUARES, (n, m2, m3, m4) -> Math.sqrt(m2));
        add(catalog, "sem", SQUARES, (n, m2, m3, m4) -> Math.sqrt(m2) / Math.sqrt(n));
        add(catalog, "var_samp", SQUARES, (n, m2, m3, m4) -> n < 2 ? null : m2 * n / (n - 1));
        add(catalog, "stddev_samp", SQUARES, (n, m2, m3, m4) -> n < 2 ? null : Math.sqrt(m2 * n / (n - 1)));
        add(
                catalog,
                "skewness",
                FOURTHS,
                (n, m2, m3, m4) -> n < 3 || m2 == 0
                        ? null
                        : finite(Math.sqrt(n * (n - 1)) / (n - 2) * m3 / Math.sqrt(m2 * m2 * m2)));
        add(catalog, "kurtosis_pop", FOURTHS, (n, m2, m3, m4) -> m2 == 0 ? null : finite(m4 / (m2 * m2) - 3));
        add(
                catalog,
                "kurtosis",
                FOURTHS,
                (n, m2, m3, m4) -> n < 4 || m2 == 0
                        ? null
                        : finite((n - 1) * ((n + 1) * m4 / (m2 * m2) - 3 * (n - 1)) / ((n - 2) * (n - 3))));
    }

    private static void add(KernelCatalog catalog, String name, int order, Formula formula) {
        catalog.addAggregate(name, call -> new Moments(order, formula));
    }

    private static double finite(double value) {
        if (!Double.isFinite(value)) {
            throw new DataException("The skewness or kurtosis of these values is out of range");
        }
        return value;
    }

    @Override
    void combine(double[] state, int at, double[] other, int from) {
        double left = state[at];
        double right = other[from];
        double delta = other[from + MEAN] - state[at + MEAN];
        double step = delta / (left + right);
        double spread = delta * step * left * right;
        if (order == FOURTHS) {
            state[at + FOURTHS] += other[from + FOURTHS]
                    + spread * step * step * (left * left - left * right + right * right)
                    + 6 * step * step * (left * left * other[from + SQUARES] + right * right * state[at + SQUARES])
                    + 4 * step * (left * other[from + CUBES] - right * state[at + CUBES]);
            state[at + CUBES] += other[from + CUBES]
                    + spread * step * (left - right)
                    + 3 * step * (left * other[from + SQUARES] - right * state[at + SQUARES]);
        }
        state[at + SQUARES] += other[from + SQUARES] + spread;
        state[at + MEAN] += step * right;
    }

    @Override
    @Nullable
    Double result(double[] state, int at) {
        double count = state[at];
        double second = count > 1 && !Double.isFinite(state[at + MEAN]) ? Double.NaN : state[at + SQUARES] / count;
        return order == FOURTHS
                ? formula.of(count, second, state[at + CUBES] / count, state[at + FOURTHS] / count)
                : formula.of(count, second, 0, 0);
    }
}
