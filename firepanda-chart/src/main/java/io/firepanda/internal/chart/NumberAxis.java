package io.firepanda.internal.chart;

import io.firepanda.errors.LimitExceededException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Numbers, with ticks at multiples of 1, 2 or 5 times a power of ten.
 *
 * @param isWhole whether only integers get a tick
 */
record NumberAxis(double min, double max, boolean isWhole) implements Axis {
    /** Beyond this, padding and rounding a range could overflow. */
    private static final double LARGEST = 1e300;

    static NumberAxis between(double min, double max, boolean isWhole) {
        double margin = span(min, max) > 1e-12 * Math.abs(min) ? 0 : min == 0 ? 1 : Math.abs(min) / 10;
        return new NumberAxis(min - margin, max + margin, isWhole);
    }

    /** A vertical axis that has room for all marks. */
    static Axis around(List<Mark> marks) {
        DoubleSummaryStatistics heights = Mark.heights(marks);
        return heights.getCount() == 0
                ? between(0, 1, false)
                : between(heights.getMin(), heights.getMax(), false).padded();
    }

    /** As {@link #around}, for bars, which stand on zero. */
    static Axis fromZero(List<Mark> marks, boolean isWhole) {
        DoubleSummaryStatistics heights = Mark.heights(marks);
        double min = Math.min(0, heights.getMin());
        double max = Math.max(0, heights.getMax());
        double margin = 2 * PADDING * span(min, max);
        return margin == 0
                ? between(0, 1, isWhole)
                : between(min < 0 ? min - margin : 0, max > 0 ? max + margin : 0, isWhole);
    }

    static double span(double min, double max) {
        if (!(Math.max(Math.abs(min), Math.abs(max)) <= LARGEST)) {
            throw new LimitExceededException(
                    "A chart cannot show numbers beyond " + LARGEST + ", as from " + min + " to " + max);
        }
        return max - min;
    }

    /** The least round step that is at least so long. */
    static BigDecimal roundStep(double least) {
        BigDecimal exact = BigDecimal.valueOf(Math.max(least, Double.MIN_NORMAL));
        int exponent = exact.precision() - exact.scale() - 1;
        return IntStream.of(1, 2, 5, 10)
                .mapToObj(digits -> BigDecimal.valueOf(digits).scaleByPowerOfTen(exponent))
                .filter(step -> step.compareTo(exact) >= 0)
                .findFirst()
                .orElseThrow()
                .stripTrailingZeros();
    }

    /** A value with three significant digits, or all of its whole ones. */
    static String label(double value) {
        BigDecimal exact = BigDecimal.valueOf(value);
        BigDecimal rounded = Math.abs(value) < 1e12 && Math.abs(value) >= 100
                ? exact.setScale(0, RoundingMode.HALF_UP)
                : exact.round(new MathContext(3));
        return label(rounded.stripTrailingZeros(), Math.abs(value));
    }

    @Override
    public List<Tick> ticks(int most) {
        BigDecimal step = roundStep(Math.max((max - min) / most, isWhole ? 1 : 0));
        BigDecimal first =
                BigDecimal.valueOf(min).divide(step, 0, RoundingMode.CEILING).multiply(step);
        return Stream.iterate(first, value -> value.compareTo(BigDecimal.valueOf(max)) <= 0, step::add)
                .map(value -> new Tick(value.doubleValue(), label(value, Math.max(-min, max))))
                .toList();
    }

    @Override
    public Axis padded() {
        return new NumberAxis(min - PADDING * (max - min), max + PADDING * (max - min), isWhole);
    }

    /** All labels of an axis take the form that suits its largest. Four digits get no comma, since they may be a year. */
    private static String label(BigDecimal value, double largest) {
        if (value.signum() == 0) {
            return "0";
        } else if (largest >= 1e12 || largest < 1e-5) {
            return value.stripTrailingZeros().toString().replace("E+", "e").replace('E', 'e');
        }
        return largest < 1e4
                ? value.toPlainString()
                : String.format(Locale.ROOT, "%,." + Math.max(0, value.scale()) + "f", value);
    }
}
