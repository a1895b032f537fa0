package io.firepanda.internal.exec.order;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowSorterTest {
    private static final List<DataType> TYPES = List.of(DataType.BIGINT, DataType.VARCHAR, DataType.DOUBLE);

    /** The longest is cut into pieces that workers share. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 24, 25, 3000, 2 * Scan.MORSEL_ROWS + 1})
    void theOrderIsThatOfAStableComparisonSort(int rows) {
        Random random = new Random(rows);
        for (int first = 0; first < TYPES.size(); first++) {
            Vector[] keys = {
                column(TYPES.get(first), rows, random), column(TYPES.get((first + 1) % TYPES.size()), rows, random)
            };
            List<Direction> directions = List.of(
                    new Direction(first == 1, first == 0), new Direction(random.nextBoolean(), random.nextBoolean()));
            SortKeys order = SortKeys.leading(directions);
            int[] expected = IntStream.range(0, rows)
                    .boxed()
                    .sorted((left, right) -> order.compare(keys, left, keys, right))
                    .mapToInt(Integer::intValue)
                    .toArray();
            assertThat(Arrays.mismatch(RowSorter.sort(keys, directions, rows), expected))
                    .isEqualTo(-1);
            assertThat(Arrays.mismatch(sortOnWorkers(keys, directions, rows), expected))
                    .isEqualTo(-1);
        }
    }

    @Test
    void piecesThatAreEachInOrderAreStillSorted() {
        LongVector key = new LongVector(DataType.BIGINT).resetToSeries(0, 1, 2 * Scan.MORSEL_ROWS);
        Arrays.setAll(key.values(), row -> row % Scan.MORSEL_ROWS);
        assertThat(Arrays.copyOf(sortOnWorkers(new Vector[] {key}, List.of(Direction.ASCENDING), key.size()), 3))
                .containsExactly(0, Scan.MORSEL_ROWS, 1);
    }

    private static int[] sortOnWorkers(Vector[] keys, List<Direction> directions, int rows) {
        try (MemoryPool memory = new MemoryPool(Long.MAX_VALUE);
                Reservation scratch = memory.reserve("a test")) {
            QueryContext context = new QueryContext(Settings.defaults().withThreads(3), memory);
            return RowSorter.sort(keys, directions, rows, context, scratch);
        }
    }

    /** Strings end on either side of a word's seven bytes, and have zero bytes and bytes above 127. */
    private static Vector column(DataType type, int rows, Random random) {
        Vector vector = Vector.of(type);
        for (int row = 0; row < rows; row++) {
            long number = random.nextLong() >> 8 * (random.nextInt(4) == 0 ? random.nextInt(8) : 7);
            Object value = switch (type.kind()) {
                case BIGINT -> (Object) number;
                case DOUBLE -> number == 3 ? Double.NaN : number == 4 ? -0.0 : number / 4.0;
                default ->
                    "prefix\0 and a longer one".substring(0, random.nextInt(17))
                            + List.of("", "\0", "é", "z").get(random.nextInt(4));
            };
            vector.set(vector.addRow(), random.nextInt(50) == 0 ? null : value);
        }
        return vector;
    }
}
