package io.firepanda.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class UniqueKeysTest {
    /** Whether a column with one chunk for each list is known to be unique. */
    private static boolean isUnique(List<List<Long>> chunks) {
        try (MemoryPool memory = new MemoryPool(MemoryPool.defaultLimit())) {
            List<Chunk> stored = new ArrayList<>();
            for (List<Long> values : chunks) {
                Vector vector = Vector.of(DataType.BIGINT);
                vector.reset(values.size());
                IntStream.range(0, values.size()).forEach(row -> vector.set(row, values.get(row)));
                stored.add(new Chunk(List.of(ColumnChunk.of(vector, memory)), values.size()));
            }
            Table table = new Table(Schema.of(new Field("key", DataType.BIGINT)), stored);
            boolean isUnique = table.isUnique(0);
            table.release();
            return isUnique;
        }
    }

    @Test
    void findsARepeatInAnotherChunk() {
        assertThat(isUnique(List.of(List.of(-3L, 9L), List.of(4L, 5L)))).isTrue();
        assertThat(isUnique(List.of(List.of(-3L, 9L), List.of(4L, -3L)))).isFalse();
    }

    @Test
    void claimsNothingOfNulls() {
        assertThat(isUnique(List.of(Arrays.asList(1L, null, 7L)))).isFalse();
    }

    @Test
    void findsARepeatAmongValuesThatAreFarApart() {
        List<Long> far = LongStream.range(-50, 50)
                .map(step -> step * (Long.MAX_VALUE / 50))
                .boxed()
                .toList();
        assertThat(isUnique(List.of(far, List.of(7L)))).isTrue();
        assertThat(isUnique(List.of(far, List.of(far.get(7))))).isFalse();
    }
}
