package io.firepanda.internal.session;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.storage.Chunk;
import io.firepanda.internal.storage.ChunkWriter;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes a flow's rows to a table, in order. Each worker encodes its own morsels as chunks. */
final class TableSink implements Sink<Table>, AutoCloseable {
    /** A morsel with fewer rows joins its neighbours in one chunk, so that a selective query gives no tiny chunks. */
    private static final int MIN_CHUNK_ROWS = Scan.MORSEL_ROWS / 8;

    /** Rows that are this wide make a chunk however few they are. */
    private static final long MIN_CHUNK_BYTES = 4 << 20;

    private final Schema schema;
    private final int[] columns;
    private final MemoryPool pool;
    private final Reservation memory;
    private final TreeMap<Integer, Part> parts = new TreeMap<>();
    private final List<ChunkWriter> writers = new ArrayList<>();

    /** A morsel's rows: chunks, or too few for one. */
    private record Part(List<Chunk> chunks, RowBuffer loose) {}

    /** Keeps some of the columns of a flow that has {@code whole} as its schema. The others are never read. */
    TableSink(Schema whole, int[] columns, MemoryPool pool) {
        this.columns = columns;
        this.schema = new Schema(IntStream.of(columns).mapToObj(whole::field).toList());
        this.pool = pool;
        this.memory = pool.reserve("the query's result");
    }

    @Override
    public Worker newWorker() {
        List<DataType> types = schema.types();
        ChunkWriter writer = new ChunkWriter(types, pool);
        writers.add(writer);
        return new Worker() {
            private RowBuffer loose = new RowBuffer(types);
            private final Vector[] kept = new Vector[columns.length];
            private final VectorBatch keptRows = new VectorBatch(kept);
            private boolean writing;
            private int morsel;

            @Override
            public void beginMorsel(int number) {
                morsel = number;
                writing = false;
            }

            @Override
            public boolean accept(Batch whole) {
                Arrays.setAll(kept, index -> whole.column(columns[index]));
                Batch batch = keptRows.withSize(whole.size());
                if (writing) {
                    writer.write(batch);
                    return true;
                }
                loose.append(batch);
                if (loose.size() >= MIN_CHUNK_ROWS || loose.retainedBytes() >= MIN_CHUNK_BYTES) {
                    writing = true;
                    writer.write(loose);
                    loose = new RowBuffer(types);
                }
                return true;
            }

            @Override
            public void endMorsel() {
                Part part = new Part(writer.takeChunks(), loose);
                synchronized (parts) {
                    parts.put(morsel, part);
                }
                memory.add(loose.retainedBytes());
                loose = new RowBuffer(types);
            }
        };
    }

    /** The table, of which the caller holds the one reference. */
    @Override
    public Table finish() {
        List<Chunk> chunks = new ArrayList<>();
        try (ChunkWriter writer = new ChunkWriter(schema.types(), pool)) {
            for (Part part : parts.values()) {
                if (part.chunks().isEmpty()) {
                    writer.write(part.loose());
                } else {
                    chunks.addAll(writer.takeChunks());
                    part.chunks().forEach(chunk -> chunks.add(chunk.retain()));
                }
            }
            chunks.addAll(writer.takeChunks());
        } catch (RuntimeException | Error e) {
            chunks.forEach(Chunk::release);
            throw e;
        }
        return new Table(schema, chunks);
    }

    @Override
    public void close() {
        writers.forEach(ChunkWriter::close);
        parts.values().forEach(part -> part.chunks().forEach(Chunk::release));
        memory.close();
    }
}
