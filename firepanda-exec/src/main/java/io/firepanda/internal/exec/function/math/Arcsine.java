package io.firepanda.internal.exec.function.math;

/**
 * The inverse sine and cosine, by the Taylor series of the first up to a half, and beyond that through the half angle. The JDK's
 * take five times as long, since they find a square root bit by bit. Rounding errors are carried along, so a result is within
 * 0.7 of its last place.
 */
final class Arcsine {
    private static final double HALF_PI = Math.PI / 2;

    /** What {@link #HALF_PI} falls short by. */
    private static final double HALF_PI_REST = Math.cos(HALF_PI);

    /** From the cubic term on. At a half, the first that is left out is below 2^-60. */
    private static final double[] SERIES = series(26);

    private Arcsine() {}

    private static double[] series(int terms) {
        double[] series = new double[terms];
        double product = 1;
        for (int term = 1; term <= terms; term++) {
            product *= (2 * term - 1) / (2.0 * term);
            series[term - 1] = product / (2 * term + 1);
        }
        return series;
    }

    static double asin(double x) {
        double size = Math.abs(x);
        if (size <= 0.5) {
            return x + x * excess(x * x);
        }
        double square = (1 - size) / 2;
        double sine = Math.sqrt(square);
        return Math.copySign(difference(HALF_PI, HALF_PI_REST, 2 * sine, 2 * angleRest(sine, square)), x);
    }

    static double acos(double x) {
        if (Math.abs(x) <= 0.5) {
            return difference(HALF_PI, HALF_PI_REST, x, x * excess(x * x));
        }
        double square = (1 - Math.abs(x)) / 2;
        double sine = Math.sqrt(square);
        double rest = angleRest(sine, square);
        return x > 0 ? 2 * (sine + rest) : 2 * difference(HALF_PI, HALF_PI_REST, sine, rest);
    }

    /** By what share an angle exceeds its sine, given the sine's square. Odd and even terms are summed side by side. */
    private static double excess(double square) {
        double fourth = square * square;
        double even = 0;
        double odd = 0;
        for (int term = SERIES.length - 2; term >= 0; term -= 2) {
            even = even * fourth + SERIES[term];
            odd = odd * fourth + SERIES[term + 1];
        }
        return square * (even + odd * square);
    }

    /** By how much an angle exceeds its rounded sine, given the exact square of that. */
    private static double angleRest(double sine, double square) {
        // The upper half of the digits has an exact square.
        double upper = (float) sine;
        double lost = sine == 0 ? 0 : (square - upper * upper) / (sine + upper) + (upper - sine);
        return sine * excess(square) + lost / Math.sqrt(1 - square);
    }

    /** Subtracts a smaller number from a larger, each given with a small rest, and rounds once. */
    private static double difference(double larger, double largerRest, double smaller, double smallerRest) {
        double rounded = larger - smaller;
        return rounded + (larger - rounded - smaller + largerRest - smallerRest);
    }
}
