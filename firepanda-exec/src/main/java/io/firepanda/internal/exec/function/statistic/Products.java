package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.exec.kernel.KernelCatalog;

/** {@code product}, and the sum and average that carry their rounding error along. */
final class Products {
    private Products() {}

    static void register(KernelCatalog catalog) {
        catalog.addAggregate("product", call -> new Product());
        catalog.addAggregate("kahan_sum", call -> new CompensatedSum(false));
        catalog.addAggregate("favg", call -> new CompensatedSum(true));
    }

    private static final class Product extends DoubleStates {
        Product() {
            super(2);
        }

        @Override
        void combine(double[] state, int at, double[] other, int from) {
            state[at + 1] *= other[from + 1];
        }

        @Override
        Double result(double[] state, int at) {
            return state[at + 1];
        }
    }

    private static final class CompensatedSum extends DoubleStates {
        private static final int SUM = 1;
        private static final int ERROR = 2;

        private final boolean isAverage;

        CompensatedSum(boolean isAverage) {
            super(ERROR + 1);
            this.isAverage = isAverage;
        }

        @Override
        void combine(double[] state, int at, double[] other, int from) {
            double sum = state[at + SUM] + other[from + SUM];
            double added = sum - state[at + SUM];
            state[at + ERROR] += other[from + ERROR] + (state[at + SUM] - (sum - added)) + (other[from + SUM] - added);
            state[at + SUM] = sum;
        }

        @Override
        Double result(double[] state, int at) {
            double sum = Double.isFinite(state[at + SUM]) ? state[at + SUM] + state[at + ERROR] : state[at + SUM];
            return isAverage ? sum / state[at] : sum;
        }
    }
}
