package io.firepanda.internal.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.io.binary.BoxedTable;
import io.firepanda.internal.io.binary.Damage;
import io.firepanda.internal.io.binary.RandomRows;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.types.DataType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ParquetProperties {
    private static final FileFormat PARQUET = new ParquetFormat();

    @Property(tries = 200, seed = "1")
    void readingGivesWhatWasWritten(@ForAll long seed) throws IOException {
        RandomRows random = new RandomRows(seed);
        BoxedTable written = random.table(5000);
        assertThat(BoxedTable.read(PARQUET, written.write(PARQUET, options(seed))))
                .isEqualTo(written);
    }

    @Property(tries = 200, seed = "2")
    void skippingKeepsEveryWantedRow(@ForAll long seed) throws IOException {
        BoxedTable written = new RandomRows(seed).table(60);
        DataType type = written.schema().field(0).type();
        byte[] file = written.write(PARQUET, Map.of("row_group_size", "3"));
        List<Object> values = written.columns().get(0);
        for (Object wanted : values.stream().filter(Objects::nonNull).limit(4).toList()) {
            Value bound = new Value(type, wanted);
            Predicate<Object> isWanted = payload -> new Value(type, payload).compareWith(bound) == 0;
            assertThat(BoxedTable.read(PARQUET, file, new ScanPredicate(0, bound, bound))
                            .columns()
                            .get(0))
                    .filteredOn(isWanted)
                    .isEqualTo(values.stream().filter(isWanted).toList());
        }
    }

    @Property(tries = 100, seed = "3")
    void damagedFilesGiveRowsOrATypedError(@ForAll long seed) throws IOException {
        RandomRows rows = new RandomRows(seed);
        Damage.check(PARQUET, rows.table(100).write(PARQUET, options(seed)), new Random(seed), 20);
    }

    private static Map<String, String> options(long seed) {
        Random random = new Random(seed);
        return Map.of(
                "compression",
                List.of("snappy", "zstd", "gzip", "lz4", "uncompressed").get(random.nextInt(5)),
                "row_group_size",
                random.nextBoolean() ? "100000" : String.valueOf(50 + random.nextInt(3000)));
    }
}
