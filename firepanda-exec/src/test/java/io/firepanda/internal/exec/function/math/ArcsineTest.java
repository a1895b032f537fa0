package io.firepanda.internal.exec.function.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArcsineTest {
    @Test
    void isWithinOnePlaceOfTheJdk() {
        DoubleStream edges = IntStream.range(0, 1075)
                .mapToDouble(exponent -> Math.scalb(1.0, -exponent))
                .flatMap(small -> DoubleStream.of(small, 1 - small, 0.5 + small / 2, 0.5 - small / 2));
        DoubleStream.concat(edges, new Random(34).doubles(20_000))
                .flatMap(x -> DoubleStream.of(x, -x))
                .forEach(x -> {
                    assertThat(placesApart(Arcsine.asin(x), StrictMath.asin(x)))
                            .as("asin(%s)", x)
                            .isBetween(-1L, 1L);
                    assertThat(placesApart(Arcsine.acos(x), StrictMath.acos(x)))
                            .as("acos(%s)", x)
                            .isBetween(-1L, 1L);
                });
    }

    private static long placesApart(double first, double second) {
        return Double.doubleToLongBits(first) - Double.doubleToLongBits(second);
    }

    @Test
    void isExactAtTheEndsAndKeepsTheSignOfZero() {
        assertThat(List.of(Arcsine.asin(1), Arcsine.asin(-0.0), Arcsine.acos(1), Arcsine.acos(0), Arcsine.acos(-1)))
                .containsExactly(Math.PI / 2, -0.0, 0.0, Math.PI / 2, Math.PI);
        assertThat(List.of(Arcsine.asin(Math.nextUp(1.0)), Arcsine.acos(-2), Arcsine.asin(Double.NaN)))
                .allMatch(result -> result.isNaN());
    }
}
