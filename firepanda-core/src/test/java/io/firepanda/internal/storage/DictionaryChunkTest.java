package io.firepanda.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.MemoryLimitException;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.types.DataType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DictionaryChunkTest {
    private static final int ROWS = 64;
    private static final int ENTRY_BYTES = 1000;

    private final MemoryPool memory = new MemoryPool(1 << 20);

    @AfterEach
    void nothingLeaks() {
        memory.close();
        assertThat(memory.inUse()).isZero();
    }

    @Test
    void theEntriesAreCountedAndDecodedAgainOnlyAfterTheirCopyIsGone() {
        DictionaryChunk chunk = (DictionaryChunk) ColumnChunk.of(twoStrings(), memory);
        assertThat(memory.inUse()).isBetween(ROWS + 2L * ENTRY_BYTES, 3L * ENTRY_BYTES);
        BytesVector first = read(chunk).dictionary();
        assertThat(read(chunk).dictionary()).isSameAs(first);

        chunk.dropDecodedEntries();
        BytesVector again = read(chunk);
        assertThat(again.dictionary()).isNotSameAs(first).isSameAs(read(chunk).dictionary());
        for (int row = 0; row < ROWS; row++) {
            assertThat(again.getString(row)).isEqualTo(text(row));
        }
        chunk.release();
    }

    @Test
    void theCodesAreFreedIfTheEntriesDoNotFit() {
        memory.setLimit(ENTRY_BYTES);
        assertThatThrownBy(() -> ColumnChunk.of(twoStrings(), memory)).isInstanceOf(MemoryLimitException.class);
    }

    private static BytesVector read(ColumnChunk chunk) {
        BytesVector out = new BytesVector(DataType.VARCHAR);
        chunk.read(0, ROWS, out);
        return out;
    }

    private static BytesVector twoStrings() {
        BytesVector strings = new BytesVector(DataType.VARCHAR);
        strings.reset(ROWS);
        for (int row = 0; row < ROWS; row++) {
            strings.setString(row, text(row));
        }
        return strings;
    }

    private static String text(int row) {
        return (row % 2 == 0 ? "a" : "b").repeat(ENTRY_BYTES);
    }
}
