package io.firepanda.internal.io.ipc;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.ipc.ArrayType.Layout;
import io.firepanda.internal.io.ipc.ArrayType.Unit;
import io.firepanda.internal.storage.Chunk;
import io.firepanda.internal.storage.ChunkWriter;
import io.firepanda.internal.storage.ColumnChunk;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Makes a table of Arrow vectors, with the types and the checks of an IPC file. Call it inside an operation:
 *
 * <pre>{@code
 * Table table = ArrowImport.from(reader, Ownership.COPY, operation.context());
 * }</pre>
 *
 * <p>The caller holds the table's one reference, and still closes the root or the reader. A type that firepanda lacks
 * is an {@link UnsupportedFeatureException}, a bad offset, code or string a {@link DataException}, and lost nanoseconds
 * a warning in the context.
 */
public final class ArrowImport {
    /** What becomes of the caller's memory. */
    public enum Ownership {
        /** The vectors stay as they are, and the table needs nothing of them or of their allocator. */
        COPY,

        /**
         * The table takes over the values whose layout is its own, and the vectors are left empty, so that they cannot
         * change it. Their allocator must stay open for as long as the table lives.
         */
        TAKE
    }

    private final ArrayType row;
    private final Schema schema;
    private final QueryContext context;
    private final VectorBuffers buffers;
    private final List<ArrayReader> readers = new ArrayList<>();
    private final ChunkWriter writer;
    private final List<Chunk> taken = new ArrayList<>();

    /** Loads the next batch into a root; false if there is none. */
    private interface Batches {
        boolean next() throws IOException;
    }

    private ArrowImport(ArrayType row, DictionaryProvider dictionaries, QueryContext context, Reservation memory) {
        this.row = row;
        this.context = context;
        schema = new Schema(row.type().fields());
        buffers = new VectorBuffers(dictionaries);
        writer = new ChunkWriter(schema.types(), context.memory());
        for (int column = 0; column < schema.size(); column++) {
            readers.add(buffers.newReader(
                    schema.field(column).name(), row.children().get(column), context, memory));
        }
    }

    /** The rows of a root that has no dictionary-encoded column. */
    public static Table from(VectorSchemaRoot root, Ownership ownership, QueryContext context) {
        return from(root, new DictionaryProvider.MapDictionaryProvider(), ownership, context);
    }

    /** The rows of a root. Dictionaries are always copied. */
    public static Table from(
            VectorSchemaRoot root, DictionaryProvider dictionaries, Ownership ownership, QueryContext context) {
        AtomicBoolean isUnread = new AtomicBoolean(true);
        return read(root, dictionaries, () -> isUnread.getAndSet(false), ownership, context);
    }

    /** The batches that a reader has yet to load. */
    public static Table from(ArrowReader reader, Ownership ownership, QueryContext context) {
        try {
            return read(reader.getVectorSchemaRoot(), reader, reader::loadNextBatch, ownership, context);
        } catch (IOException e) {
            throw DataFile.failure("read", "the Arrow data", e);
        }
    }

    private static Table read(
            VectorSchemaRoot root,
            DictionaryProvider dictionaries,
            Batches batches,
            Ownership ownership,
            QueryContext context) {
        try (Reservation memory = context.memory().reserve("an Arrow import")) {
            return new ArrowImport(
                            VectorBuffers.rowType(
                                    root, dictionaries, context.settings().exactTypes()),
                            dictionaries,
                            context,
                            memory)
                    .drain(root, batches, ownership);
        } catch (IOException e) {
            throw DataFile.failure("read", "the Arrow data", e);
        }
    }

    private Table drain(VectorSchemaRoot root, Batches batches, Ownership ownership) throws IOException {
        try (writer;
                buffers) {
            while (batches.next()) {
                context.checkCancelled();
                forEachColumn(column -> readers.get(column)
                        .load(buffers.describe(
                                root.getVector(column), row.children().get(column))));
                if (ownership == Ownership.COPY) {
                    copy(root.getRowCount());
                } else {
                    take(root);
                }
                buffers.close();
            }
            return new Table(schema, ownership == Ownership.COPY ? writer.takeChunks() : taken);
        } catch (IOException | RuntimeException | Error e) {
            taken.forEach(Chunk::release);
            throw e;
        }
    }

    private void copy(int rows) {
        Vector[] vectors = Vector.of(schema.types());
        for (long next = 0; next < rows; next += Batch.MODEST_ROWS) {
            context.checkCancelled();
            long from = next;
            int count = (int) Math.min(rows - from, Batch.MODEST_ROWS);
            forEachColumn(column -> readers.get(column).read(from, count, vectors[column]));
            writer.write(new VectorBatch(vectors).withSize(count));
        }
    }

    private void take(VectorSchemaRoot root) {
        for (long next = 0; next < root.getRowCount(); next += Scan.MORSEL_ROWS) {
            context.checkCancelled();
            long from = next;
            int count = (int) Math.min(root.getRowCount() - from, Scan.MORSEL_ROWS);
            List<ColumnChunk> columns = new ArrayList<>();
            try {
                forEachColumn(column -> columns.add(take(root.getVector(column), column, from, count)));
            } catch (RuntimeException | Error e) {
                columns.forEach(ColumnChunk::release);
                throw e;
            }
            taken.add(new Chunk(columns, count));
        }
        root.clear();
    }

    private ColumnChunk take(FieldVector vector, int column, long from, int count) {
        ArrayType type = row.children().get(column);
        Vector values = Vector.of(type.type());
        readers.get(column).read(from, count, values);
        if (type.layout() == Layout.NUMBER && type.unit() == Unit.AS_STORED) {
            return over(values, vector.getDataBuffer().slice(from * type.width(), (long) count * type.width()));
        } else if (type.layout() == Layout.STRING && values instanceof BytesVector) {
            ArrowBuf offsets = vector.getOffsetBuffer();
            long start = type.width() == Integer.BYTES
                    ? offsets.getInt(from * Integer.BYTES)
                    : offsets.getLong(from * Long.BYTES);
            int length = values.asBytes().start(count - 1) + values.asBytes().length(count - 1);
            return over(values, vector.getDataBuffer().slice(start, length));
        }
        return ColumnChunk.of(values, context.memory());
    }

    private ColumnChunk over(Vector values, ArrowBuf stored) {
        MemoryPool memory = context.memory();
        return ColumnChunk.over(values, stored.capacity(), () -> SharedBuffers.adopt(stored, memory), memory);
    }

    private void forEachColumn(IntConsumer action) {
        for (int column = 0; column < schema.size(); column++) {
            try {
                action.accept(column);
            } catch (DataException e) {
                throw VectorBuffers.inColumn(schema.field(column).name(), e);
            }
        }
    }
}
