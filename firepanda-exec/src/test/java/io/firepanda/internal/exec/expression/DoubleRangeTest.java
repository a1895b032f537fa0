package io.firepanda.internal.exec.expression;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DoubleRangeTest {
    private static final double[] EDGES = {
        Double.NEGATIVE_INFINITY,
        -Double.MAX_VALUE,
        -1,
        -Double.MIN_VALUE,
        -0.0,
        0.0,
        Double.MIN_VALUE,
        1,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NaN,
        Double.longBitsToDouble(0xFFF8000000000000L),
        Double.longBitsToDouble(-1),
        Double.longBitsToDouble(Long.MAX_VALUE)
    };

    @Test
    void selectsWhatTheOrderOfDoublesDoes() {
        DoubleVector values = new DoubleVector(DataType.DOUBLE);
        values.reset(EDGES.length);
        System.arraycopy(EDGES, 0, values.values(), 0, EDGES.length);
        long[] bounds = LongStream.concat(
                        LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE),
                        DoubleStream.of(EDGES)
                                .mapToLong(DoubleVector::orderedBits)
                                .flatMap(bits -> LongStream.of(bits - 1, bits, bits + 1)))
                .toArray();
        for (boolean hasNull : List.of(false, true)) {
            if (hasNull) {
                values.setNull(2);
            }
            for (long min : bounds) {
                for (long max : bounds) {
                    int[] out = new int[EDGES.length];
                    int count = new DoubleRange(min, max).select(values, null, EDGES.length, out);
                    assertThat(Arrays.copyOf(out, count))
                            .as("from %x to %x", min, max)
                            .containsExactly(IntStream.range(0, EDGES.length)
                                    .filter(row -> !values.isNull(row)
                                            && DoubleVector.orderedBits(EDGES[row]) >= min
                                            && DoubleVector.orderedBits(EDGES[row]) <= max)
                                    .toArray());
                }
            }
        }
    }
}
