package io.firepanda.internal.io.ipc;

import static java.util.Objects.requireNonNull;

import com.google.flatbuffers.FlatBufferBuilder;
import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.binary.TimeUnits;
import io.firepanda.internal.io.ipc.ArrayType.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.util.DictionaryUtility;

/** Presents a caller's Arrow vectors as stored arrays, so that they are read and checked as a file's are. */
final class VectorBuffers implements BufferSource, AutoCloseable {
    private static final int MAX_RANGE_BYTES = Integer.MAX_VALUE - 4 * ByteCursor.PADDING;

    private final DictionaryProvider dictionaries;

    /** By a made-up position. None is used twice, since a reader may change a dictionary in place between batches. */
    private final Map<Long, ArrowBuf> buffers = new HashMap<>();

    private long nextPosition;

    VectorBuffers(DictionaryProvider dictionaries) {
        this.dictionaries = dictionaries;
    }

    /** Goes by way of the schema's IPC form, where a dictionary's field has the type of its entries. */
    static ArrayType rowType(VectorSchemaRoot root, DictionaryProvider dictionaries, boolean isExact) {
        List<Field> fields = new ArrayList<>();
        for (FieldVector vector : root.getFieldVectors()) {
            try {
                fields.add(DictionaryUtility.toMessageFormat(vector.getField(), dictionaries, new HashSet<>()));
            } catch (IllegalArgumentException e) {
                throw new DataException("The dictionary of the Arrow column " + vector.getName() + " was not given", e);
            }
        }
        FlatBufferBuilder builder = new FlatBufferBuilder();
        builder.finish(new org.apache.arrow.vector.types.pojo.Schema(fields).getSchema(builder));
        return new SchemaDecoder(isExact).decode(org.apache.arrow.flatbuf.Schema.getRootAsSchema(builder.dataBuffer()));
    }

    /** A fault of the data, with the name of its column. */
    static DataException inColumn(String name, DataException fault) {
        return new DataException("Cannot read the Arrow column " + name + ": " + fault.getMessage(), fault);
    }

    /** A reader of one column's arrays, for one thread. */
    ArrayReader newReader(String name, ArrayType type, QueryContext context, Reservation memory) {
        String warning = TimeUnits.warning(name, "the Arrow data");
        return new ArrayReader(type, this, new TimeUnits(() -> context.warn(warning)), memory);
    }

    /** Lets go of the vectors that were described. Others may be described afterwards. */
    @Override
    public void close() {
        buffers.values().forEach(ArrowBuf::close);
        buffers.clear();
    }

    /** Holds a reference on each of the vector's buffers until {@link #close}, so that closing the vector frees none. */
    StoredArray describe(FieldVector vector, ArrayType type) {
        List<FieldVector> vectors = type.layout() == Layout.DICTIONARY
                ? List.of(dictionaries.lookup(type.dictionary()).getVector())
                : vector.getChildrenFromFields();
        List<StoredArray.Range> ranges = new ArrayList<>();
        boolean hasNulls;
        try {
            for (ArrowBuf buffer : vector.getFieldBuffers()) {
                retain(buffer);
                buffers.put(nextPosition, buffer);
                ranges.add(new StoredArray.Range(nextPosition++, 0));
            }
            hasNulls = vector.getNullCount() > 0;
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new DataException("an offset lies outside its data", e);
        }
        if (ranges.size() < type.layout().buffers
                || vectors.size() != type.children().size()) {
            throw new DataException("a vector does not fit its schema");
        }
        List<StoredArray> children = IntStream.range(0, vectors.size())
                .mapToObj(child -> describe(vectors.get(child), type.children().get(child)))
                .toList();
        return new StoredArray(type, vector.getValueCount(), hasNulls, StoredArray.Codec.NONE, ranges, children);
    }

    private static void retain(ArrowBuf buffer) {
        try {
            buffer.getReferenceManager().retain();
        } catch (IllegalArgumentException e) {
            throw new DataException("its memory has been freed", e);
        }
    }

    /** A range is copied before it is checked, so no other thread can change it afterwards. */
    @Override
    public Contents load(StoredArray.Range range, StoredArray.Codec codec, LongConsumer reserve) {
        ArrowBuf buffer = requireNonNull(buffers.get(range.position()));
        return (start, count) -> {
            if (start < 0 || count < 0 || count > buffer.capacity() - start) {
                throw new DataException("the data ends early");
            } else if (count > MAX_RANGE_BYTES) {
                throw new LimitExceededException("One batch cannot hold more than 2 GB of a column");
            }
            byte[] bytes = new byte[(int) count + ByteCursor.PADDING];
            buffer.getBytes(start, bytes, 0, (int) count);
            return new ByteCursor(bytes, 0, (int) count);
        };
    }
}
