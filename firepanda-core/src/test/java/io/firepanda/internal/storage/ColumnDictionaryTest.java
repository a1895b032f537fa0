package io.firepanda.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ColumnDictionaryTest {
    private static final int ROWS = 300_000;
    private final MemoryPool memory = new MemoryPool(200 << 20);
    private final QueryContext context = new QueryContext(Settings.defaults().withThreads(3), memory);
    private final BytesVector values = new BytesVector(DataType.VARCHAR);
    private Table table;

    @BeforeEach
    void fill() {
        Random random = new Random(1);
        for (int row = 0; row < ROWS; row++) {
            values.set(
                    values.addRow(),
                    row % 9 == 0 ? null : "x".repeat(row % 3 * 12) + random.nextInt(row < ROWS / 2 ? 50 : 40_000));
        }
        table = Table.of(Schema.of(new Field("text", DataType.VARCHAR)), new Vector[] {values}, ROWS, memory);
    }

    @AfterEach
    void nothingLeaks() {
        table.release();
        memory.close();
    }

    private List<Object> codes() {
        List<Object> codes = new ArrayList<>();
        SplitReader reader =
                table.scan(new int[] {FetchableSource.codesOf(0)}, context).newReader();
        for (Split split : table.splits(List.of(), context).list()) {
            reader.open(split);
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    codes.add(batch.column(0).get(row));
                }
            }
        }
        return codes;
    }

    @Test
    void valuesAreNumberedInTheOrderInWhichTheyFirstCome() {
        Map<Object, Long> numbers = new LinkedHashMap<>();
        List<Object> expected = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            expected.add(
                    values.isNull(row)
                            ? null
                            : numbers.computeIfAbsent(values.get(row), unused -> (long) numbers.size()));
        }
        assertThat(table.buildDictionary(0, context)).isTrue();
        assertThat(codes()).isEqualTo(expected);

        Vector decoded = Vector.of(DataType.VARCHAR);
        table.newDecoder(0, context).fetch(LongStream.range(0, numbers.size()).toArray(), numbers.size(), decoded);
        assertThat(IntStream.range(0, numbers.size()).mapToObj(decoded::get).toList())
                .isEqualTo(List.copyOf(numbers.keySet()));
    }

    @Test
    void itCountsGivesWayToOtherMemoryAndComesBackTheSame() {
        long before = memory.inUse();
        List<Object> first = codes();
        assertThat(memory.inUse() - before).isGreaterThan((long) Integer.BYTES * ROWS);
        memory.allocate(memory.limit() - before - 64).close();
        assertThat(table.hasDictionary(0)).isFalse();
        assertThat(memory.inUse()).isEqualTo(before);
        assertThat(codes()).isEqualTo(first);
    }

    @Test
    void noneIsBuiltUnderATightLimit() {
        memory.setLimit(2 * memory.inUse());
        assertThat(table.buildDictionary(0, context)).isFalse();
    }
}
