package io.firepanda.internal.io.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import io.firepanda.internal.core.memory.OffHeapBuffer;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.storage.Chunk;
import io.firepanda.internal.storage.ColumnChunk;
import io.firepanda.internal.storage.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * A table as Arrow batches, one for each chunk, with the types that an IPC file would have.
 *
 * <pre>{@code
 * ArrowReader reader = ArrowExport.of(table, session.arrowAllocator());
 * }</pre>
 *
 * <p>It holds its own reference on the table until the caller closes it, so it outlives the frame. Values that are
 * stored as Arrow lays them out are shared, and must not be written to. Offsets and validity bits are always copied, so
 * even a caller who does write cannot make the engine read outside its memory.
 */
public final class ArrowExport extends ArrowReader {
    private final Table table;
    private final Schema schema;
    private final BodyEncoder encoder = new BodyEncoder();
    private int nextChunk;
    private long bytesRead;
    private boolean holdsTable = true;
    private boolean isClosed;

    private ArrowExport(Table table, BufferAllocator allocator) {
        super(allocator);
        FlatBufferBuilder builder = new FlatBufferBuilder();
        builder.finish(SchemaEncoder.encode(table.schema(), builder));
        this.schema = Schema.convertSchema(org.apache.arrow.flatbuf.Schema.getRootAsSchema(builder.dataBuffer()));
        this.table = table.retain();
    }

    /**
     * Starts an export. It throws if the table has been freed, or has a type that Arrow lacks.
     *
     * @param allocator holds the batches: the instance's, or any of the caller's
     */
    public static ArrowExport of(Table table, BufferAllocator allocator) {
        return new ArrowExport(table, allocator);
    }

    @Override
    public synchronized boolean loadNextBatch() throws IOException {
        if (!holdsTable) {
            throw new IllegalStateException("The Arrow export has been closed");
        }
        getVectorSchemaRoot().clear();
        if (nextChunk == table.chunks().size()) {
            return false;
        }
        Chunk chunk = table.chunks().get(nextChunk);
        List<ArrowFieldNode> nodes = new ArrayList<>();
        List<ArrowBuf> buffers = new ArrayList<>();
        try {
            for (int column = 0; column < chunk.columns().size(); column++) {
                add(chunk.columns().get(column), table.schema().field(column).name(), nodes, buffers);
            }
            try (ArrowRecordBatch batch = new ArrowRecordBatch(chunk.size(), nodes, buffers)) {
                new VectorLoader(getVectorSchemaRoot()).load(batch);
                bytesRead += batch.computeBodyLength();
            }
        } finally {
            buffers.forEach(ArrowBuf::close);
        }
        nextChunk++;
        return true;
    }

    private void add(ColumnChunk column, String name, List<ArrowFieldNode> nodes, List<ArrowBuf> buffers) {
        if (column.isLaidOutAs(BodyEncoder.width(column.type()))) {
            nodes.add(new ArrowFieldNode(column.size(), column.nullCount()));
            addStored(column.asArrow().buffers(), buffers);
            return;
        }
        Vector values = Vector.of(column.type());
        column.read(0, column.size(), values);
        encoder.clear();
        encoder.add(values, name);
        encoder.nodes().forEach(node -> nodes.add(new ArrowFieldNode(node.length(), node.nulls())));
        for (StoredArray.Range range : encoder.buffers()) {
            ArrowBuf buffer = allocator.buffer(range.length());
            buffers.add(buffer);
            buffer.setBytes(0, encoder.body().bytes(), (int) range.position(), range.length());
            buffer.writerIndex(range.length());
        }
    }

    /** Shares the last buffer, which has the values, and copies those before it. */
    private void addStored(List<OffHeapBuffer> stored, List<ArrowBuf> buffers) {
        for (OffHeapBuffer index : stored.subList(0, stored.size() - 1)) {
            ArrowBuf copy = allocator.buffer(index.size());
            buffers.add(copy);
            try (ArrowBuf shared = SharedBuffers.lend(index, allocator)) {
                copy.setBytes(0, shared, 0, index.size());
            }
            copy.writerIndex(index.size());
        }
        buffers.add(SharedBuffers.lend(stored.get(stored.size() - 1), allocator));
    }

    @Override
    protected synchronized void ensureInitialized() throws IOException {
        if (isClosed) {
            throw new IllegalStateException("The Arrow export has been closed");
        }
        super.ensureInitialized();
    }

    @Override
    protected Schema readSchema() {
        return schema;
    }

    @Override
    public synchronized long bytesRead() {
        return bytesRead;
    }

    /** Always lets go of the table, which is no source of the caller's to keep open. */
    @Override
    public synchronized void close(boolean closeReadSource) throws IOException {
        if (!isClosed) {
            isClosed = true;
            super.close(true);
        }
    }

    /** Gives up the batches yet to be loaded. The loaded one stays readable until {@link #close}. */
    public synchronized void releaseTable() {
        if (holdsTable) {
            holdsTable = false;
            table.release();
        }
    }

    @Override
    protected void closeReadSource() {
        releaseTable();
    }
}
