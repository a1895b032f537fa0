package io.firepanda.internal.exec.function.statistic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DigestTest {
    @ParameterizedTest
    @ValueSource(strings = {"uniform", "skewed", "rising", "huge"})
    void isWithinAPercentOfTheRowsAfterAMerge(String shape) {
        SplittableRandom random = new SplittableRandom(1);
        double[] values = IntStream.range(0, 100_001)
                .mapToDouble(row -> switch (shape) {
                    case "uniform" -> random.nextDouble();
                    case "skewed" -> Math.exp(20 * random.nextDouble());
                    case "rising" -> row;
                    default -> random.nextDouble() * 1e300;
                })
                .toArray();
        Digest digest = new Digest();
        Digest other = new Digest();
        for (int row = 0; row < values.length; row++) {
            (row % 3 == 0 ? other : digest).add(values[row]);
        }
        digest.add(other.toBytes());
        Arrays.sort(values);
        for (double fraction : new double[] {0.001, 0.01, 0.25, 0.5, 0.9, 0.99, 0.999}) {
            int found = Arrays.binarySearch(values, digest.quantile(fraction));
            assertThat((double) Math.abs(found) / values.length).isCloseTo(fraction, within(0.01));
        }
        assertThat(digest.quantile(0)).isEqualTo(values[0]);
        assertThat(digest.quantile(1)).isEqualTo(values[values.length - 1]);
    }

    /** The library's assertions are on here, as in a user's tests. */
    @ParameterizedTest
    @ValueSource(ints = {1, 1000, 1_000_000})
    void takesInManyOthersWhoseValuesRiseOrTie(int step) {
        Digest all = new Digest();
        for (int part = 0; part < 60; part++) {
            Digest other = new Digest();
            IntStream.range(part * 5000, (part + 1) * 5000).forEach(row -> other.add(row / step));
            all.add(other.toBytes());
        }
        assertThat(all.quantile(0.5)).isCloseTo(150_000 / step, within(3000.0 / step));
    }

    @Test
    void keepsAConstantAndPassesOverWhatIsNotFinite() {
        Digest digest = new Digest();
        digest.add(Double.NaN);
        digest.add(Double.NEGATIVE_INFINITY);
        assertThat(digest.isEmpty()).isTrue();
        IntStream.range(0, 5000).forEach(row -> digest.add(0.1));
        assertThat(digest.quantile(0.5)).isEqualTo(0.1);
    }
}
