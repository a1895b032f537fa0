package io.firepanda.internal.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.BoxedTable;
import io.firepanda.internal.io.binary.RandomRows;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whichever batches, columns and rows are asked for, they are those that were written. */
class LateDecodingTest {
    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @Test
    void everyTypeInOnePage() throws IOException {
        for (int seed = 0; seed < 120; seed++) {
            assertAnyRowsMatch(new RandomRows(seed).table(9000), 0.6);
        }
    }

    @Test
    void codesOfEveryWidthAndColumnsOfManyPages() throws IOException {
        List<Field> fields = new ArrayList<>();
        List<List<Object>> columns = new ArrayList<>();
        for (int bits : new int[] {0, 1, 7, 8, 14, 15, 40}) {
            fields.add(new Field("n" + bits, DataType.BIGINT));
            columns.add(column(row -> random.nextLong(1L << bits) - 5));
        }
        fields.add(new Field("text", DataType.VARCHAR));
        columns.add(column(row -> row % 50_000 == 0 ? null : "é".repeat(row % 40) + row));
        BoxedTable rows = new BoxedTable(new Schema(fields), columns, "");
        assertAnyRowsMatch(rows, 0.03);
        assertAnyRowsMatch(rows, 0.7);
    }

    @Test
    void estimatesDistinctValuesOfSortedAndShuffledColumns() throws IOException {
        List<List<Object>> columns = List.of(
                column(row -> (long) row),
                column(row -> row / 4L),
                column(row -> random.nextLong(50_000)),
                column(row -> row % 7L));
        Schema schema = new Schema(IntStream.range(0, 4)
                .mapToObj(index -> new Field("c" + index, DataType.BIGINT))
                .toList());
        try (MemoryPool memory = new MemoryPool(1 << 30)) {
            OpenFile file = store(new BoxedTable(schema, columns, ""), new QueryContext(Settings.defaults(), memory));
            for (int column = 0; column < 4; column++) {
                long actual = new HashSet<>(columns.get(column)).size();
                assertThat(file.distinctCount(column).orElseThrow())
                        .isBetween(actual - actual / 10, actual + actual / 10);
            }
            assertThat(file.likelyStatistics(0).max().asLong())
                    .isEqualTo(columns.get(0).size() - 1);
        }
    }

    private static List<Object> column(IntFunction<Object> value) {
        return IntStream.range(0, 300_001).mapToObj(value).toList();
    }

    private OpenFile store(BoxedTable rows, QueryContext context) throws IOException {
        Path path = Files.write(
                folder.resolve("rows.parquet"), rows.write(new ParquetFormat(), Map.of("row_group_size", "200000")));
        return new ParquetFormat()
                .open(DataFile.of("rows.parquet", StoragePath.of(path)), new Options(Map.of()), context);
    }

    private void assertAnyRowsMatch(BoxedTable rows, double share) throws IOException {
        try (MemoryPool memory = new MemoryPool(1 << 30)) {
            QueryContext context = new QueryContext(Settings.defaults(), memory);
            TableSource file = store(rows, context);
            try (Scan scan = file.scan(IntStream.range(0, rows.schema().size()).toArray(), context);
                    SplitReader reader = scan.newReader()) {
                int first = 0;
                for (Split split : file.splits(List.of(), context).list()) {
                    reader.open(split);
                    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                        for (int column = 0; column < rows.schema().size(); column++) {
                            while (random.nextDouble() < share) {
                                probe(
                                        batch,
                                        column,
                                        rows.schema().field(column).type(),
                                        rows.columns().get(column).subList(first, first + batch.size()));
                            }
                        }
                        first += batch.size();
                    }
                }
                assertThat(first).isEqualTo(rows.columns().get(0).size());
            }
        }
    }

    private void probe(Batch batch, int column, DataType type, List<Object> expected) {
        int[] rows = IntStream.concat(
                        random.ints(random.nextInt(1 << random.nextInt(11)), 0, batch.size()),
                        IntStream.of(0, batch.size() - 1).skip(random.nextInt(3)))
                .toArray();
        if (random.nextInt(8) > 0) {
            Arrays.sort(rows);
        }
        if (Lane.of(type) == Lane.LONG && random.nextBoolean() && expected.get(0) instanceof Long min) {
            int[] candidates = IntStream.of(rows).sorted().distinct().toArray();
            int[] inRange = IntStream.of(candidates)
                    .filter(row -> expected.get(row) instanceof Long value && value >= min)
                    .toArray();
            int[] odd = IntStream.of(inRange)
                    .filter(row -> ((Long) expected.get(row) & 1) != 0)
                    .toArray();
            int count = batch.selectRange(column, min, Long.MAX_VALUE, candidates, candidates.length, candidates);
            assertThat(Arrays.copyOf(candidates, count)).isEqualTo(inRange);
            count = batch.selectMembers(
                    column,
                    new ModularBitmap(new long[] {0xAAAA_AAAA_AAAA_AAAAL}, false),
                    candidates,
                    count,
                    candidates);
            assertThat(Arrays.copyOf(candidates, count)).isEqualTo(odd);
            return;
        }
        Vector out = Vector.of(type);
        batch.gather(column, rows, rows.length, out);
        assertThat(IntStream.range(0, out.size()).mapToObj(out::get).toList())
                .isEqualTo(IntStream.of(rows).mapToObj(expected::get).toList());
    }
}
