package io.firepanda.internal.simd;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SimdSelections;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The loops give the same rows on any JDK, however slowly, so they are tested where the engine would not choose them. */
class VectorApiSelectionsTest {
    private static final int ROWS = 3 * SimdSelections.BLOCK_ROWS;

    private final SimdSelections simd = new VectorApiSelections();
    private final SplittableRandom random = new SplittableRandom(1);

    /** The array has no room to spare, so a store past the last block would throw. */
    private static void assertSelects(ToIntFunction<int[]> loop, IntPredicate passes) {
        int[] out = new int[ROWS];

        int count = loop.applyAsInt(out);
        assertThat(Arrays.copyOf(out, count))
                .isEqualTo(IntStream.range(0, ROWS).filter(passes).toArray());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void integersOfEachWidthLieBetweenAnyBounds(int width) {
        long most = Long.MAX_VALUE >> Byte.SIZE * (Long.BYTES - width);
        long[] edges = {~most, ~most + 1, -1, 0, 1, most - 1, most};
        long[] values = IntStream.range(0, ROWS)
                .mapToLong(row -> edges[random.nextInt(edges.length)])
                .toArray();
        long[] words = new long[ROWS * width / Long.BYTES];
        for (int row = 0; row < ROWS; row++) {
            words[row * width / Long.BYTES] |= (values[row] & (2 * most + 1)) << Byte.SIZE * width * row;
        }
        for (long min : edges) {
            LongStream.of(edges)
                    .filter(max -> max >= min)
                    .forEach(max -> assertSelects(
                            out -> simd.between(words, width, min, max, ROWS, out),
                            row -> values[row] >= min && values[row] <= max));
        }
    }

    @Test
    void doublesLieWithinRangesThatWrapAround() {
        double[] edges = {
            Double.NEGATIVE_INFINITY,
            -1,
            -0.0,
            0,
            Double.MIN_VALUE,
            Double.POSITIVE_INFINITY,
            Double.NaN,
            Double.longBitsToDouble(-1)
        };
        double[] values = IntStream.range(0, ROWS)
                .mapToDouble(row -> edges[random.nextInt(edges.length)])
                .toArray();
        for (double from : edges) {
            for (double to : edges) {
                assertSelects(
                        out -> simd.within(values, ordered(from), ordered(to) - ordered(from), ROWS, out),
                        row -> Selections.within(ordered(values[row]), ordered(from), ordered(to) - ordered(from))
                                == 1);
            }
        }
    }

    private static long ordered(double value) {
        return DoubleVector.flipNegative(Double.doubleToRawLongBits(value));
    }

    @Test
    void flagsAreFoundSetOrClear() {
        boolean[] flags = new boolean[ROWS];
        IntStream.range(SimdSelections.BLOCK_ROWS, ROWS).forEach(row -> flags[row] = random.nextBoolean());
        assertSelects(out -> simd.whereFlag(flags, true, ROWS, out), row -> flags[row]);
        assertSelects(out -> simd.whereFlag(flags, false, ROWS, out), row -> !flags[row]);
    }
}
