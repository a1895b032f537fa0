package io.firepanda.internal.exec.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyFilterTest {
    @Property(tries = 300, seed = "35")
    void listsItsValuesAndSelectsNoOtherConsistently(@ForAll long seed) {
        Random random = new Random(seed);
        long span = 1L << random.nextInt(63);
        long least = new long[] {Long.MIN_VALUE, Long.MAX_VALUE - span, random.nextInt(200) - 100}[random.nextInt(3)];
        LongVector values = new LongVector(DataType.BIGINT);
        SortedSet<Long> expected = new TreeSet<>();
        for (int rows = 1 + random.nextInt(300); rows > 0; rows--) {
            Long value = random.nextInt(10) == 0 ? null : least + random.nextLong(span);
            values.set(values.addRow(), value);
            Optional.ofNullable(value).ifPresent(expected::add);
        }
        values.tightenBounds();
        KeyFilter filter = new KeyFilter(values, RowRanges.WHOLE);

        assertThat(LongStream.of(filter.ascending()).boxed()).containsExactlyElementsOf(expected);

        // These differ from a value by the size of a bitmap, and so share its bit.
        LongVector probes = new LongVector(DataType.BIGINT);
        expected.forEach(value -> probes.set(probes.addRow(), value + (random.nextInt(3) << 23)));
        int[] rows = new int[probes.size()];
        int count = filter.consistentSelector(0, DataType.BIGINT)
                .select(new VectorBatch(probes).withSize(rows.length), null, rows.length, rows);
        assertThat(Arrays.copyOf(rows, count))
                .isEqualTo(IntStream.range(0, rows.length)
                        .filter(row -> expected.contains(probes.values()[row]))
                        .toArray());
    }
}
