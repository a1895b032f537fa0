package io.firepanda.internal.core.hash;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.vector.Hashes;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupTableTest {
    private static Vector[] column(Long... values) {
        Vector vector = Vector.of(DataType.BIGINT);
        for (Long value : values) {
            vector.set(vector.addRow(), value);
        }
        return new Vector[] {vector};
    }

    private static int[] add(GroupTable table, Long... values) {
        return Arrays.copyOf(table.findOrAdd(column(values), values.length), values.length);
    }

    @Test
    void keysWithOneHashStayApart() {
        long[] hashes = new long[2];
        Keys.hash(column(null, Hashes.NULL), 0, 2, hashes);
        assertThat(hashes[0]).as("the premise").isEqualTo(hashes[1]);

        GroupTable table = new GroupTable(List.of(DataType.BIGINT));
        assertThat(add(table, null, Hashes.NULL, null, Hashes.NULL)).containsExactly(0, 1, 0, 1);
        assertThat(table.find(column(Hashes.NULL, 5L, null), 3)).startsWith(1, -1, 0);
    }

    @Test
    void groupsOfARisingKeyAreFoundAgainOnceItFalls() {
        for (long first : new long[] {Long.MIN_VALUE, -3}) {
            GroupTable table = new GroupTable(List.of(DataType.BIGINT));
            assertThat(add(table, first, first, 2L)).containsExactly(0, 0, 1);
            assertThat(add(table, 2L, 5L)).containsExactly(1, 2);
            assertThat(add(table, 6L, first, null, 5L)).containsExactly(3, 0, 4, 2);
        }
    }

    @Test
    void groupsKeepTheirNumbersAsTheKeysOutgrowAnArrayAndThenALong() {
        GroupTable table = new GroupTable(List.of(DataType.BIGINT));
        assertThat(add(table, 7L, null, 9L)).containsExactly(0, 1, 2);
        assertThat(table.isDense()).isTrue();
        assertThat(add(table, -1L << 40, 9L, null)).containsExactly(3, 2, 1);
        assertThat(table.isDense()).isFalse();
        assertThat(add(table, Long.MIN_VALUE, 7L, -1L << 40, null)).containsExactly(4, 0, 3, 1);
    }

    @Test
    void wideIntegersAreNumberedAsAMapWould() {
        Random random = new Random(1);
        long[] pool = random.longs(3000).toArray();
        GroupTable table = GroupTable.forScatteredKeys(List.of(DataType.BIGINT), 0);
        Map<Long, Integer> known = new HashMap<>();
        for (int round = 0; round < 20; round++) {
            Long[] batch = random.ints(300, 0, pool.length)
                    .mapToObj(index -> index == 0 ? 0 : pool[index])
                    .toArray(Long[]::new);
            assertThat(table.find(column(batch), batch.length))
                    .startsWith(Stream.of(batch)
                            .mapToInt(key -> known.getOrDefault(key, -1))
                            .toArray());
            assertThat(add(table, batch))
                    .containsExactly(Stream.of(batch)
                            .mapToInt(key -> known.computeIfAbsent(key, unused -> known.size()))
                            .toArray());
        }
    }
}
