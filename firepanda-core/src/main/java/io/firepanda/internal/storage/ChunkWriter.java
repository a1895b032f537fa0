package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;

/** Collects batches into chunks. Closing it frees those that were not taken. */
public final class ChunkWriter implements AutoCloseable {
    /** A chunk of wide rows is cut early, to spare the heap and to stay far below the 2 GB that offsets can reach. */
    private static final long MAX_BUFFERED_BYTES = 128L << 20;

    /** The buffers take at most one part in this many of their budget, since every worker has its own. */
    private static final int BUDGET_PART = 4;

    private final Reservation held;
    private final List<DataType> types;
    private final MemoryPool memory;
    private final List<Chunk> chunks = new ArrayList<>();
    private Vector[] buffers;
    private int buffered;

    public ChunkWriter(List<DataType> types, MemoryPool memory) {
        this.types = types;
        this.memory = memory;
        this.held = memory.reserve("a frame");
        this.buffers = Vector.of(types);
    }

    /** Adds a batch of any size, whose columns have this writer's types. */
    public void write(Batch batch) {
        for (int offset = 0; offset < batch.size(); ) {
            int count = Math.min(batch.size() - offset, Scan.MORSEL_ROWS - buffered);
            long bytes = 0;
            for (int column = 0; column < buffers.length; column++) {
                buffers[column].appendSharing(batch.column(column), offset, count);
                bytes += buffers[column].retainedBytes();
            }
            buffered += count;
            offset += count;
            if (bytes > Math.min(MAX_BUFFERED_BYTES, held.budget() / BUDGET_PART)) {
                held.close();
                flush();
                buffers = Vector.of(types);
                continue;
            }
            held.resize(bytes);
            if (buffered == Scan.MORSEL_ROWS) {
                flush();
            }
        }
    }

    /** Gives the caller the rows written since the last call, with their references. */
    public List<Chunk> takeChunks() {
        flush();
        List<Chunk> taken = List.copyOf(chunks);
        chunks.clear();
        return taken;
    }

    private void flush() {
        if (buffered > 0) {
            chunks.add(Chunk.of(buffers, buffered, memory));
            buffered = 0;
            for (Vector buffer : buffers) {
                buffer.reset(0);
            }
        }
    }

    @Override
    public void close() {
        held.close();
        chunks.forEach(Chunk::release);
        chunks.clear();
    }
}
