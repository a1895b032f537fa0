package io.firepanda;

import static io.firepanda.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The allocator throws as it closes if a scan still holds one of its buffers. */
class ArrowScanTest {
    private static final int ROWS = 300_000;
    private static final long SUM = ROWS * (ROWS - 1L) / 2;

    private final BufferAllocator allocator = new RootAllocator();
    private final Firepanda fp = Firepanda.builder().threads(2).open();
    private final BigIntVector ids = new BigIntVector("id", allocator);
    private final VarCharVector text = new VarCharVector("text", allocator);
    private final VectorSchemaRoot root = filled();

    private VectorSchemaRoot filled() {
        for (int row = 0; row < ROWS; row++) {
            ids.setSafe(row, row);
            text.setSafe(row, ("row " + row).getBytes(StandardCharsets.UTF_8));
        }
        VectorSchemaRoot vectors = VectorSchemaRoot.of(ids, text);
        vectors.setRowCount(ROWS);
        return vectors;
    }

    @AfterEach
    void nothingLeaks() {
        root.close();
        allocator.close();
        fp.close();
    }

    @Test
    void noColumnIsCopiedAndEachRunSeesTheVectorsAsTheyAre() {
        AtomicLong peak = new AtomicLong();
        whileScanning(() -> peak.accumulateAndGet(fp.memoryInUse(), Math::max));
        long allocated = allocator.getPeakMemoryAllocation();
        fp.register("vectors", fp.scanArrow(root));
        assertThat(fp.memoryInUse()).isZero();
        LazyFrame total = fp.query("SELECT sum(watched(id))::BIGINT FROM vectors WHERE text LIKE 'row%'");

        assertThat(total.collect().toList(long.class)).containsExactly(SUM);
        assertThat(peak.get()).isPositive().isLessThan(ROWS);
        assertThat(allocator.getPeakMemoryAllocation()).isEqualTo(allocated);

        ids.getDataBuffer().setLong(0, 5);
        assertThat(total.collect().toList(long.class)).containsExactly(SUM + 5);
        root.setRowCount(3);
        assertThat(total.collect().toList(long.class)).containsExactly(8L);
    }

    @Test
    void onlyTheColumnsInUseAreReadAndChecked() {
        text.getDataBuffer().setByte(0, 0xFF);
        LazyFrame frame = fp.scanArrow(root);
        assertThat(frame.select(col("id")).limit(2).collect().toList(long.class))
                .containsExactly(0L, 1L);
        assertThatThrownBy(frame::collect).isInstanceOf(DataException.class).hasMessageContaining("column text");
    }

    @Test
    void aRunningScanOutlivesItsVectorsAndTheNextIsRefused() {
        AtomicLong held = new AtomicLong(Long.MAX_VALUE);
        whileScanning(() -> {
            synchronized (root) {
                root.close();
            }
            held.accumulateAndGet(allocator.getAllocatedMemory(), Math::min);
        });
        fp.register("vectors", fp.scanArrow(root));
        LazyFrame total = fp.query("SELECT sum(watched(id))::BIGINT FROM vectors");
        assertThat(total.collect().toList(long.class)).containsExactly(SUM);
        assertThat(held.get()).isBetween((long) ROWS * Long.BYTES, Long.MAX_VALUE - 1);
        assertThat(allocator.getAllocatedMemory()).isZero();
        assertThatThrownBy(total::collect).isInstanceOf(DataException.class).hasMessageContaining("has been closed");
    }

    @Test
    void nestedColumnsAndNullsReadAsTheirCopyDoesAndJoinWithThemselves() throws IOException {
        DataFrame frame = fp.query("SELECT range AS n, nullif(range % 3, 0) / 2 AS x, [{'s': 'a' || range}, NULL] AS l"
                        + " FROM range(5000)")
                .collect();
        try (ArrowReader export = frame.toArrow()) {
            export.loadNextBatch();
            LazyFrame scan = fp.scanArrow(export.getVectorSchemaRoot());
            FrameComparison.exact().assertEqual(frame, scan.collect());
            fp.register("vectors", scan);
            assertThat(fp.query("SELECT count(*) FROM vectors a JOIN vectors b ON a.n = b.n + 1")
                            .collect()
                            .toList(long.class))
                    .containsExactly(4999L);
        }
    }

    @Test
    void encodedColumnsNeedTheirDictionaries() {
        DictionaryEncoding encoding = new DictionaryEncoding(1, false, null);
        try (IntVector codes =
                new IntVector("code", new FieldType(true, encoding.getIndexType(), encoding), allocator)) {
            codes.setSafe(0, 7);
            codes.setValueCount(2);
            VectorSchemaRoot encoded = VectorSchemaRoot.of(codes);
            assertThatThrownBy(() -> fp.scanArrow(encoded)).hasMessageContaining("was not given");
            var dictionaries = new DictionaryProvider.MapDictionaryProvider(new Dictionary(text, encoding));
            LazyFrame scan = fp.scanArrow(encoded, dictionaries);
            assertThat(scan.collect().toList(String.class)).containsExactly("row 7", null);
            text.close();
            assertThatThrownBy(scan::collect).isInstanceOf(DataException.class);
        }
    }

    /** Defines {@code watched(x)}, which gives {@code x}. */
    private void whileScanning(Runnable action) {
        fp.registerFunction("watched", JavaFunction.of(Long.class, Long.class, id -> {
            if (id % 1000 == 0) {
                action.run();
            }
            return id;
        }));
    }
}
