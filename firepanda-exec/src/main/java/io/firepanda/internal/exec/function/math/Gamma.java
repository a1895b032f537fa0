package io.firepanda.internal.exec.function.math;

/** The gamma function, by Stirling's series after the argument is raised to where that series is precise. */
final class Gamma {
    private static final double SERIES_FROM = 16;
    private static final int LARGEST_FINITE = 171;
    private static final double LOG_OF_ROOT_OF_TWO_PI = Math.log(2 * Math.PI) / 2;

    /** The Bernoulli numbers B(2k), each over 2k(2k - 1). */
    private static final double[] SERIES = {1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360_360
    };

    private Gamma() {}

    static double of(double x) {
        if (x == Math.rint(x) && x <= LARGEST_FINITE) {
            double product = x > 0 ? 1 : x == 0 ? 1 / x : Double.NaN;
            for (int factor = 2; factor < x; factor++) {
                product *= factor;
            }
            return product;
        }
        return x < 0 ? Math.PI / (sinPi(x) * of(1 - x)) : Math.exp(log(x));
    }

    /** The logarithm of the function's magnitude. */
    static double log(double x) {
        if (Double.isInfinite(x) || (x <= 0 && x == Math.rint(x))) {
            return Double.POSITIVE_INFINITY;
        }
        if (x < 0) {
            return Math.log(Math.PI / Math.abs(sinPi(x))) - log(1 - x);
        }
        if (x == Math.rint(x) && x < SERIES_FROM) {
            return Math.log(of(x));
        }
        double raised = x;
        double product = 1;
        while (raised < SERIES_FROM) {
            product *= raised++;
        }
        double inverse = 1 / raised;
        double correction = 0;
        for (int term = SERIES.length - 1; term >= 0; term--) {
            correction = correction * (inverse * inverse) + SERIES[term];
        }
        double series = (raised - 0.5) * Math.log(raised) - raised + LOG_OF_ROOT_OF_TWO_PI + correction * inverse;
        return raised == x ? series : series - Math.log(product);
    }

    private static double sinPi(double x) {
        return Math.sin(Math.PI * (x % 2));
    }
}
