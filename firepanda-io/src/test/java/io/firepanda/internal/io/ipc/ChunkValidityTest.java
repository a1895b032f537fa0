package io.firepanda.internal.io.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.RandomRows;
import io.firepanda.internal.storage.ArrowArray;
import io.firepanda.internal.storage.ColumnChunk;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.apache.arrow.vector.validate.ValidateUtil;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Gives the memory of stored chunks, uncopied, to Arrow's own validator. */
class ChunkValidityTest {
    /** Under 38 digits, since Arrow's validator wrongly refuses a decimal that has all the digits of its precision. */
    private static final int WIDE_BITS = 122;

    private final BufferAllocator allocator = new RootAllocator();
    private final MemoryPool memory = new MemoryPool(1 << 30);
    private final Set<String> seen = new HashSet<>();

    @AfterEach
    void nothingLeaks() {
        allocator.close();
        memory.close();
        assertThat(memory.inUse()).isZero();
    }

    @Test
    void everyKindOfChunkIsAValidArrowArray() {
        for (int seed = 0; seed < 300; seed++) {
            for (Vector values : new RandomRows(seed, WIDE_BITS).table(2000).vectors()) {
                ColumnChunk chunk = ColumnChunk.of(values, memory);
                validate(chunk.asArrow());
                chunk.release();
            }
        }
        for (String kind : List.of("c", "s", "i", "l", "f", "g", "d", "w", "u", "z", "+l", "+s", "dictionary")) {
            assertThat(seen).contains(kind, kind + " with NULLs");
        }
    }

    @Test
    void theValidatorSeesTheChunksOwnOffsets() {
        BytesVector strings = new BytesVector(DataType.VARCHAR);
        strings.reset(2);
        strings.setString(0, "one");
        strings.setString(1, "two");
        ColumnChunk chunk = ColumnChunk.of(strings, memory);
        chunk.asArrow().buffers().get(1).memory().putInteger(1, Integer.BYTES, 7);
        assertThatThrownBy(() -> validate(chunk.asArrow())).isInstanceOf(ValidateUtil.ValidateException.class);
        chunk.release();
    }

    private void validate(ArrowArray array) {
        try (FieldVector vector = field("column", array).createVector(allocator)) {
            load(array, vector);
            ValueVectorUtility.validateFull(vector);
        }
    }

    private void load(ArrowArray array, FieldVector vector) {
        seen.add((array.dictionary() != null ? "dictionary" : array.format().split(":", -1)[0])
                + (array.nullCount() > 0 ? " with NULLs" : ""));
        List<ArrowBuf> buffers = new ArrayList<>();
        array.buffers().forEach(buffer -> buffers.add(SharedBuffers.lend(buffer, allocator)));
        vector.loadFieldBuffers(new ArrowFieldNode(array.length(), array.nullCount()), buffers);
        buffers.forEach(ArrowBuf::close);
        for (int child = 0; child < array.children().size(); child++) {
            load(array.children().get(child), vector.getChildrenFromFields().get(child));
        }
        assertThat(vector.getNullCount()).isEqualTo(array.nullCount());
        // Arrow makes validity bits of its own where all rows are NULL, or none.
        for (int index = 1; index < buffers.size(); index++) {
            if (array.buffers().get(index).size() > 0) {
                assertThat(vector.getFieldBuffers().get(index).memoryAddress())
                        .isEqualTo(array.buffers().get(index).memory().address());
            }
        }
        if (array.dictionary() != null) {
            validate(array.dictionary());
            // Arrow's validator takes codes for plain integers.
            assertThat(IntStream.range(0, array.length())
                            .filter(row -> !vector.isNull(row))
                            .mapToLong(((BaseIntVector) vector)::getValueAsLong))
                    .allMatch(code -> code >= 0 && code < array.dictionary().length());
        }
    }

    private static Field field(String name, ArrowArray array) {
        List<Field> children = IntStream.range(0, array.children().size())
                .mapToObj(child -> field("child" + child, array.children().get(child)))
                .toList();
        return new Field(name, FieldType.nullable(type(array.format().split("[:,]", -1))), children);
    }

    private static ArrowType type(String[] format) {
        return switch (format[0]) {
            case "c" -> MinorType.TINYINT.getType();
            case "s" -> MinorType.SMALLINT.getType();
            case "i" -> MinorType.INT.getType();
            case "l" -> MinorType.BIGINT.getType();
            case "f" -> MinorType.FLOAT4.getType();
            case "g" -> MinorType.FLOAT8.getType();
            case "d" -> new ArrowType.Decimal(Integer.parseInt(format[1]), Integer.parseInt(format[2]), 128);
            case "w" -> new ArrowType.FixedSizeBinary(Integer.parseInt(format[1]));
            case "u" -> ArrowType.Utf8.INSTANCE;
            case "z" -> ArrowType.Binary.INSTANCE;
            case "+l" -> ArrowType.List.INSTANCE;
            case "+s" -> ArrowType.Struct.INSTANCE;
            default -> throw new AssertionError(format[0]);
        };
    }
}
