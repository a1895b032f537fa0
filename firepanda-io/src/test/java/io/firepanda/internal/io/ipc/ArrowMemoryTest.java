package io.firepanda.internal.io.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.BoxedTable;
import io.firepanda.internal.io.binary.RandomRows;
import io.firepanda.internal.io.ipc.ArrowImport.Ownership;
import io.firepanda.internal.storage.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The allocator and the pool throw as they close if anything is left in them. */
class ArrowMemoryTest {
    private final BufferAllocator caller = new RootAllocator();
    private final MemoryPool memory = new MemoryPool(1 << 30);
    private final BufferAllocator counted = PoolAllocator.of(memory);
    private final QueryContext context = new QueryContext(Settings.defaults(), memory);

    @AfterEach
    void nothingLeaks() {
        memory.close();
        assertThat(memory.inUse()).isZero();
        caller.close();
    }

    @ParameterizedTest
    @EnumSource(Ownership.class)
    void importingAnExportGivesTheSameRows(Ownership ownership) throws IOException {
        for (int seed = 0; seed < 150; seed++) {
            BoxedTable rows = new RandomRows(seed).table(5000);
            Vector[] vectors = rows.vectors();
            Table table = Table.of(rows.schema(), vectors, vectors[0].size(), memory);
            try (ArrowReader export = ArrowExport.of(table, seed % 2 == 0 ? caller : counted)) {
                table.release();
                assertThat(drain(ArrowImport.from(export, ownership, context)))
                        .as("seed " + seed)
                        .isEqualTo(rows.columns());
            }
        }
    }

    @Test
    void aCopyIsUntouchedByLaterWrites() {
        Table table;
        try (VectorSchemaRoot root = sample(3)) {
            table = ArrowImport.from(root, Ownership.COPY, context);
            ((Float8Vector) root.getVector(1)).set(0, -1);
        }
        assertThat(caller.getAllocatedMemory()).isZero();
        assertThat(drain(table).get(1)).containsExactly(null, 0.5, 1.0);
    }

    @Test
    void takenValuesComeBackAtTheSameAddressInEveryChunk() throws IOException {
        int rows = Scan.MORSEL_ROWS + 9;
        List<Long> addresses;
        Table table;
        try (VectorSchemaRoot root = sample(rows)) {
            addresses = root.getFieldVectors().stream()
                    .map(vector -> vector.getDataBufferAddress())
                    .toList();
            table = ArrowImport.from(root, Ownership.TAKE, context);
            assertThat(root.getRowCount()).isZero();
        }
        try (ArrowReader export = ArrowExport.of(table, caller)) {
            VectorSchemaRoot root = export.getVectorSchemaRoot();
            assertThat(export.loadNextBatch()).isTrue();
            assertThat(root.getFieldVectors().stream().map(vector -> vector.getDataBufferAddress()))
                    .containsExactlyElementsOf(addresses);
            assertThat(export.loadNextBatch()).isTrue();
            assertThat(root.getVector(0).getDataBufferAddress()).isEqualTo(addresses.get(0) + 8L * Scan.MORSEL_ROWS);
            assertThat(root.getVector(2).getObject(8)).hasToString("é" + (rows - 1));
            root.getVector(2).getOffsetBuffer().setInt(4, Integer.MAX_VALUE);
            assertThat(export.loadNextBatch()).isFalse();
        }
        assertThat(drain(table).get(2)).endsWith("é" + (rows - 1)).contains("é" + Scan.MORSEL_ROWS);
    }

    @Test
    void aClosedExportThrowsAndSoDoesAFreedTable() throws IOException {
        Table table;
        try (VectorSchemaRoot root = sample(3)) {
            table = ArrowImport.from(root, Ownership.COPY, context);
        }
        ArrowReader export = ArrowExport.of(table, counted);
        table.release();
        export.loadNextBatch();
        FieldVector text = export.getVectorSchemaRoot().getVector(2);
        assertThat(text.getObject(1)).hasToString("é1");
        export.close();
        export.close();
        assertThatThrownBy(export::loadNextBatch).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> text.getObject(1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> ArrowExport.of(table, caller)).isInstanceOf(IllegalStateException.class);
    }

    @ParameterizedTest
    @EnumSource(Ownership.class)
    void refusesBadOffsetsTextAndLengths(Ownership ownership) {
        List<Consumer<VectorSchemaRoot>> faults = List.of(
                root -> root.getVector(2).getOffsetBuffer().setInt(4, -5),
                root -> root.getVector(2).getOffsetBuffer().setInt(4, 1 << 30),
                root -> root.getVector(2).getOffsetBuffer().setInt(12, 1 << 30),
                root -> root.getVector(2).getOffsetBuffer().setInt(4, 1),
                root -> root.getVector(2).getDataBuffer().setByte(0, 0xFF),
                root -> root.getVector(2).close());
        for (Consumer<VectorSchemaRoot> fault : faults) {
            try (VectorSchemaRoot root = sample(3)) {
                fault.accept(root);
                assertThatThrownBy(() -> ArrowImport.from(root, ownership, context))
                        .isInstanceOf(DataException.class)
                        .hasMessageContaining("column text");
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Ownership.class)
    void readsViewsAndDictionariesAndChecksTheCodes(Ownership ownership) {
        DictionaryEncoding encoding = new DictionaryEncoding(7, false, null);
        try (ViewVarCharVector entries = new ViewVarCharVector("entries", caller);
                IntVector codes =
                        new IntVector("code", new FieldType(true, encoding.getIndexType(), encoding), caller)) {
            entries.setSafe(0, "short".getBytes(StandardCharsets.UTF_8));
            entries.setSafe(1, "longer than a view".getBytes(StandardCharsets.UTF_8));
            entries.setValueCount(2);
            codes.setSafe(0, 2);
            codes.setSafe(2, 0);
            codes.setValueCount(3);
            VectorSchemaRoot root = VectorSchemaRoot.of(codes);
            var dictionaries = new DictionaryProvider.MapDictionaryProvider(new Dictionary(entries, encoding));
            assertThatThrownBy(() -> ArrowImport.from(root, ownership, context))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("was not given");
            assertThatThrownBy(() -> ArrowImport.from(root, dictionaries, ownership, context))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("code is out of range");
            codes.set(0, 1);
            assertThat(drain(ArrowImport.from(root, dictionaries, ownership, context))
                            .get(0))
                    .containsExactly("longer than a view", null, "short");
        }
    }

    private VectorSchemaRoot sample(int rows) {
        BigIntVector ids = new BigIntVector("id", caller);
        Float8Vector halves = new Float8Vector("half", caller);
        VarCharVector text = new VarCharVector("text", caller);
        for (int row = 0; row < rows; row++) {
            ids.setSafe(row, row);
            halves.setSafe(row, row == 0 ? 0 : 1, row / 2.0);
            text.setSafe(row, ("é" + row).getBytes(StandardCharsets.UTF_8));
        }
        VectorSchemaRoot root = VectorSchemaRoot.of(ids, halves, text);
        root.setRowCount(rows);
        return root;
    }

    /** Also releases the table. */
    private List<List<Object>> drain(Table table) {
        try {
            return BoxedTable.drain(table, List.of(), context).columns();
        } finally {
            table.release();
        }
    }
}
