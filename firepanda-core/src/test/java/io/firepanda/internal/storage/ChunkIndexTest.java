package io.firepanda.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.source.KeyList;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Scans through an index, against a plain loop. */
class ChunkIndexTest {
    private static final Schema SCHEMA = Schema.of(new Field("x", DataType.BIGINT));
    private static final long[] SPANS = {1, 100, 5000, 70_000, 1L << 31, 1L << 33, Long.MAX_VALUE};
    private static final int SCANS = 4;

    private record Keys(long[] ascending) implements KeyList {
        @Override
        public int size() {
            return ascending.length;
        }
    }

    @Property(tries = 60, seed = "31")
    void aScanLosesNoWantedRow(@ForAll long seed) {
        Random random = new Random(seed);
        Vector values = column(random);
        List<ScanPredicate> predicates = Stream.generate(() -> predicate(random, values.asLongs()))
                .limit(1 + random.nextInt(2))
                .toList();
        List<Long> wanted = LongStream.range(0, values.size())
                .filter(row -> values.get((int) row) instanceof Long value
                        && predicates.stream().allMatch(predicate -> wants(predicate, value)))
                .boxed()
                .toList();

        withTable(values, (table, context) -> {
            for (int scan = 0; scan < SCANS; scan++) {
                List<Long> read = scan(table, values, predicates, context);
                assertThat(read).isSorted();
                assertThat(new HashSet<>(read).containsAll(wanted)).isTrue();
            }
        });
    }

    @Test
    void theThirdSelectiveScanBuildsAnIndexThatGivesWayToOperators() {
        LongVector values = new LongVector(DataType.BIGINT);
        values.reset(Scan.MORSEL_ROWS);
        Arrays.setAll(values.values(), row -> row * 7L % 1000);
        List<ScanPredicate> few = List.of(ScanPredicate.among(0, List.of(Value.bigint(7), Value.bigint(999))));
        List<ScanPredicate> many = List.of(new ScanPredicate(0, Value.bigint(500), null));

        withTable(values, (table, context) -> {
            MemoryPool memory = context.memory();
            long stored = memory.inUse();
            for (int scan = 0; scan < SCANS; scan++) {
                assertThat(scan(table, values, many, context)).hasSize(values.size());
            }
            assertThat(scan(table, values, few, context)).hasSize(values.size());
            assertThat(scan(table, values, few, context)).hasSize(values.size());
            assertThat(memory.inUse()).isEqualTo(stored);

            assertThat(scan(table, values, few, context)).hasSize(246);
            assertThat(memory.inUse()).isGreaterThan(stored);
            assertThat(memory.caches().inUseElsewhere()).isEqualTo(stored);

            try (Reservation operator = memory.reserve("an operator")) {
                operator.add(memory.limit() - stored);
                assertThat(scan(table, values, few, context)).hasSize(values.size());
            }
        });
    }

    private static void withTable(Vector values, BiConsumer<Table, QueryContext> test) {
        try (MemoryPool memory = new MemoryPool(20 << 20);
                QueryContext context = new QueryContext(Settings.defaults().withThreads(2), memory)) {
            Table table = Table.of(SCHEMA, new Vector[] {values}, values.size(), memory);
            try {
                test.accept(table, context);
            } finally {
                table.release();
            }
        }
    }

    /** The numbers of the rows that are read, each checked to have its own value. */
    private static List<Long> scan(Table table, Vector values, List<ScanPredicate> predicates, QueryContext context) {
        List<Long> rows = new ArrayList<>();
        SplitReader reader = table.scan(
                        new int[] {0, FetchableSource.ROW_ID}, new ScanHints(predicates, Map.of()), context)
                .newReader();
        for (Split split : table.splits(predicates, context).list()) {
            reader.open(split);
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                long[] ids = batch.column(1).asLongs().values();
                for (int index = 0; index < batch.size(); index++) {
                    long row =
                            (long) ChunkReader.chunkOf(ids[index]) * Scan.MORSEL_ROWS + ChunkReader.rowOf(ids[index]);
                    if (batch.column(0).compare(index, values, (int) row) != 0) {
                        throw new AssertionError("Row " + row + " has the value of another");
                    }
                    rows.add(row);
                }
            }
        }
        return rows;
    }

    private static Vector column(Random random) {
        long span = SPANS[random.nextInt(SPANS.length)];
        long least = new long[] {0, -span / 2, Long.MIN_VALUE, Long.MAX_VALUE - span, 127 - span}[random.nextInt(5)];
        boolean rises = random.nextInt(4) == 0;
        boolean hasNulls = random.nextBoolean();
        int rows = IndexLookup.MIN_ROWS + random.nextInt(Scan.MORSEL_ROWS);
        Vector values = Vector.of(DataType.BIGINT);
        for (int row = 0; row < rows; row++) {
            long value = least + (rises ? span / rows * row : random.nextInt(50) == 0 ? span : random.nextLong(span));
            values.set(values.addRow(), hasNulls && random.nextInt(20) == 0 ? null : (Object) value);
        }
        if (random.nextInt(5) == 0) {
            values.set(0, Long.MIN_VALUE);
            values.set(1, Long.MAX_VALUE);
        }
        return values;
    }

    private static ScanPredicate predicate(Random random, LongVector values) {
        long[] some = LongStream.generate(() -> values.values()[random.nextInt(values.size())] + random.nextInt(8) / 7)
                .limit(1 << random.nextInt(11))
                .sorted()
                .distinct()
                .toArray();
        Value first = Value.bigint(some[0]);
        return switch (random.nextInt(4)) {
            case 0 -> new ScanPredicate(0, random.nextBoolean() ? first : null, Value.bigint(some[1 % some.length]));
            case 1 -> new ScanPredicate(0, Value.bigint(some[some.length - 1]), null);
            case 2 ->
                ScanPredicate.among(
                        0, LongStream.of(some).mapToObj(Value::bigint).toList());
            default -> new ScanPredicate(0, first, Value.bigint(some[some.length - 1]), List.of(), new Keys(some));
        };
    }

    private static boolean wants(ScanPredicate predicate, long value) {
        return !predicate.excludes(new ColumnStatistics(Value.bigint(value), Value.bigint(value), 0))
                && (predicate.keys() == null
                        || Arrays.binarySearch(predicate.keys().ascending(), value) >= 0);
    }
}
