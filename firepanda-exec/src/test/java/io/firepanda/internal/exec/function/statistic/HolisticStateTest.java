package io.firepanda.internal.exec.function.statistic;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.GroupedValues;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HolisticStateTest {
    private static final List<Object> LONGS = List.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L, -1L, 1L, Long.MAX_VALUE - 1);
    private static final List<Object> DOUBLES = List.of(
            Double.NaN,
            Double.longBitsToDouble(-1),
            Double.NEGATIVE_INFINITY,
            Double.POSITIVE_INFINITY,
            -0.0,
            0.0,
            -1.5);

    private final Random random = new Random(1);

    @Test
    void selectedRanksAreThoseOfASortAndStayInPlace() {
        for (int round = 0; round < 2000; round++) {
            boolean isDouble = round % 2 == 0;
            Vector values = Vector.of(isDouble ? DataType.DOUBLE : DataType.BIGINT);
            List<Object> edges = isDouble ? DOUBLES : LONGS;
            List<Object> sorted = new ArrayList<>();
            int shareOfEdges = random.nextInt(5);
            for (int left = 1 + random.nextInt(60); left > 0; left--) {
                Object plain = isDouble ? (Object) random.nextGaussian() : (Object) random.nextLong();
                sorted.add(random.nextInt(4) < shareOfEdges ? edges.get(random.nextInt(edges.size())) : plain);
                values.set(values.addRow(), sorted.get(sorted.size() - 1));
            }
            sorted.sort(null);
            RankSelection selection = new RankSelection(values);
            Map<Integer, Integer> rows = new HashMap<>();
            random.ints(5, 0, sorted.size()).forEach(rank -> rows.put(rank, selection.applyAsInt(rank)));
            rows.forEach((rank, row) -> assertThat(values.get(row)).isEqualTo(sorted.get(rank)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 700, 90_000})
    void groupsComeBackInOrderAcrossBlocksAndPages(int groupCount) {
        GroupedValues grouped = new GroupedValues(DataType.VARCHAR);
        grouped.ensureGroups(groupCount);
        List<List<Object>> expected =
                Stream.<List<Object>>generate(ArrayList::new).limit(groupCount).toList();
        Vector row = Vector.of(DataType.VARCHAR);
        for (int index = 0; index < 200_000; index++) {
            int group = random.nextInt(1 + random.nextInt(groupCount));
            row.reset(1);
            row.set(0, index % 9 == 0 ? null : "v" + index);
            grouped.add(group, row, 0);
            expected.get(group).add(row.get(0));
        }
        Vector out = Vector.of(DataType.VARCHAR);
        for (int group = 0; group < groupCount; group++) {
            out.reset(0);
            grouped.appendTo(out, group);
            assertThat(IntStream.range(0, out.size()).mapToObj(out::get).toList())
                    .isEqualTo(expected.get(group));
        }
    }
}
