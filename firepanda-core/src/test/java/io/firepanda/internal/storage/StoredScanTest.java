package io.firepanda.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Interner;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The loops that read storage in place, against a plain one, at every width. */
class StoredScanTest {
    private static final long[] LIMITS = {Byte.MAX_VALUE, Short.MAX_VALUE, Integer.MAX_VALUE, Long.MAX_VALUE};

    @Property(tries = 300, seed = "21")
    void aRangeSelectsWhatAPlainLoopDoes(@ForAll long seed) {
        Random random = new Random(seed);
        long limit = LIMITS[random.nextInt(LIMITS.length)];
        long least = random.nextBoolean() ? 0 : ~limit;
        long[] edges = {least, least + 1, 0, limit - 1, limit};
        LongSupplier draw =
                () -> random.nextInt(4) == 0 ? edges[random.nextInt(edges.length)] : random.nextLong(least, limit);
        Vector values = Vector.of(DataType.BIGINT);
        boolean hasNulls = random.nextBoolean();
        for (int rows = 1 + random.nextInt(2 * Batch.CAPACITY + 70); rows > 0; rows--) {
            values.set(values.addRow(), hasNulls && random.nextInt(5) == 0 ? null : (Object) draw.getAsLong());
        }
        long min = draw.getAsLong();
        long max = draw.getAsLong();

        List<Integer> selected = new ArrayList<>();
        try (MemoryPool memory = new MemoryPool(Long.MAX_VALUE)) {
            Table table =
                    Table.of(Schema.of(new Field("x", DataType.BIGINT)), new Vector[] {values}, values.size(), memory);
            int[] first = {0};
            table.forEachBatch(0, batch -> {
                int[] out = new int[batch.size()];
                IntStream.of(out)
                        .limit(batch.selectRange(0, min, max, null, batch.size(), out))
                        .forEach(row -> selected.add(first[0] + row));
                first[0] += batch.size();
            });
            table.release();
        }
        assertThat(selected)
                .isEqualTo(IntStream.range(0, values.size())
                        .filter(row -> values.get(row) instanceof Long value && value >= min && value <= max)
                        .boxed()
                        .toList());
    }

    @Property(tries = 100, seed = "22")
    void stringsAroundTheLengthOfTwoWordsAreInternedExactly(@ForAll long seed) {
        Random random = new Random(seed);
        Interner interner = new Interner(DataType.VARCHAR);
        Map<String, Integer> expected = new HashMap<>();
        for (int round = 0; round < 300; round++) {
            String text = "a".repeat(random.nextInt(18)) + "\0".repeat(random.nextInt(3));
            int before = random.nextInt(3);
            byte[] padded =
                    ("x".repeat(before) + text + "y".repeat(random.nextInt(20))).getBytes(StandardCharsets.UTF_8);
            expected.putIfAbsent(text, expected.size());
            assertThat(interner.intern(padded, before, text.length())).isEqualTo(expected.get(text));
        }
        expected.forEach((text, number) ->
                assertThat(interner.entries().getString(number)).isEqualTo(text));
    }
}
