package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.exec.kernel.KernelCatalog;
import org.jspecify.annotations.Nullable;

/** Covariance, correlation and the least-squares line of {@code (y, x)} pairs. */
final class Regression extends DoubleStates {
    private static final int MEAN_Y = 1;
    private static final int MEAN_X = 2;
    private static final int YY = 3;
    private static final int XX = 4;
    private static final int XY = 5;

    /** A group's means, and its sums of products of the distances to them. */
    private record Sums(double count, double meanY, double meanX, double yy, double xx, double xy) {
        double correlation() {
            return xy / (Math.sqrt(xx) * Math.sqrt(yy));
        }
    }

    /** Gives null for NULL. */
    @FunctionalInterface
    private interface Formula {
        @Nullable
        Double of(Sums sums);
    }

    private final Formula formula;

    private Regression(Formula formula) {
        super(XY + 1);
        this.formula = formula;
    }

    static void register(KernelCatalog catalog) {
        add(catalog, "covar_pop", sums -> sums.xy() / sums.count());
        add(catalog, "covar_samp", sums -> sums.count() < 2 ? null : sums.xy() / (sums.count() - 1));
        add(catalog, "corr", Sums::correlation);
        add(catalog, "regr_avgx", Sums::meanX);
        add(catalog, "regr_avgy", Sums::meanY);
        add(catalog, "regr_sxx", Sums::xx);
        add(catalog, "regr_syy", Sums::yy);
        add(catalog, "regr_sxy", Sums::xy);
        add(catalog, "regr_slope", sums -> sums.xy() / sums.xx());
        add(
                catalog,
                "regr_intercept",
                sums -> sums.xx() == 0 ? null : sums.meanY() - sums.xy() / sums.xx() * sums.meanX());
        add(
                catalog,
                "regr_r2",
                sums -> sums.xx() == 0 ? null : sums.yy() == 0 ? 1 : sums.correlation() * sums.correlation());
    }

    private static void add(KernelCatalog catalog, String name, Formula formula) {
        catalog.addAggregate(name, call -> new Regression(formula));
    }

    @Override
    void combine(double[] state, int at, double[] other, int from) {
        double share = other[from] / (state[at] + other[from]);
        double weight = state[at] * share;
        double deltaY = other[from + MEAN_Y] - state[at + MEAN_Y];
        double deltaX = other[from + MEAN_X] - state[at + MEAN_X];
        state[at + YY] += other[from + YY] + deltaY * deltaY * weight;
        state[at + XX] += other[from + XX] + deltaX * deltaX * weight;
        state[at + XY] += other[from + XY] + deltaX * deltaY * weight;
        state[at + MEAN_Y] += deltaY * share;
        state[at + MEAN_X] += deltaX * share;
    }

    @Override
    @Nullable
    Double result(double[] state, int at) {
        return formula.of(new Sums(
                state[at], state[at + MEAN_Y], state[at + MEAN_X], state[at + YY], state[at + XX], state[at + XY]));
    }
}
