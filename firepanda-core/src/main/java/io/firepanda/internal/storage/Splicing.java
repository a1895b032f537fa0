package io.firepanda.internal.storage;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Makes tables out of the columns and chunks of others, which are shared and not copied wherever they line up. */
public final class Splicing {
    /** Rows are joined into a chunk only up to this size, since they pass through the heap. */
    static final long MAX_JOINED_BYTES = 8 << 20;

    private Splicing() {}

    /** One column of a table. */
    public record Part(Table table, int column) {}

    /** Whether the table's memory may outlive it in another. The host's must not, since the host waits to free it. */
    public static boolean canShare(Table table) {
        for (Chunk chunk : table.chunks()) {
            for (ColumnChunk column : chunk.columns()) {
                if (column.isAdopted()) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * Columns of equal length, side by side. The result is cut into chunks as {@code model} is. The caller holds a
     * reference on each table, and the one on the result.
     */
    public static Table sideBySide(Schema schema, List<Part> parts, Table model, MemoryPool memory) {
        long[] ends = ends(model, parts);
        List<ColumnChunk> all = new ArrayList<>();
        List<Chunk> chunks = new ArrayList<>();
        try {
            for (int index = 0; index < ends.length; index++) {
                long start = index == 0 ? 0 : ends[index - 1];
                int size = (int) (ends[index] - start);
                for (Part part : parts) {
                    all.add(cut(part, start, size, memory));
                }
                chunks.add(new Chunk(all.subList(all.size() - parts.size(), all.size()), size));
            }
        } catch (RuntimeException | Error e) {
            all.forEach(ColumnChunk::release);
            throw e;
        }
        return new Table(schema, chunks);
    }

    /** The model's own, and those of other tables' chunks that are too large to join. */
    private static long[] ends(Table model, List<Part> parts) {
        LongStream.Builder ends = LongStream.builder();
        for (int chunk = 0; chunk < model.chunks().size(); chunk++) {
            ends.add(model.endOf(chunk));
        }
        for (Part part : parts) {
            long bytes = 0;
            for (int chunk = 0;
                    part.table != model && chunk < part.table.chunks().size();
                    chunk++) {
                long end = part.table.endOf(chunk);
                bytes += part.table
                        .chunks()
                        .get(chunk)
                        .columns()
                        .get(part.column)
                        .expandedBytes();
                if (bytes > MAX_JOINED_BYTES || model.endOf(model.chunkOf(end - 1)) == end) {
                    ends.add(end);
                    bytes = 0;
                }
            }
        }
        return ends.build().sorted().distinct().toArray();
    }

    private static ColumnChunk cut(Part part, long start, int size, MemoryPool memory) {
        Table table = part.table;
        int chunk = table.chunkOf(start);
        ColumnChunk first = table.chunks().get(chunk).columns().get(part.column);
        if (first.size() == size && table.endOf(chunk) == start + size) {
            return first.retain();
        }
        return ColumnChunk.of(table.readRange(part.column, start, size), memory);
    }

    /**
     * One table's rows after another's. A small last chunk is written again with the new rows, so that many small
     * additions do not make many chunks. The caller holds a reference on both, and the one on the result.
     */
    public static Table append(Table old, Table rows, MemoryPool memory) {
        int last = old.chunks().size() - 1;
        if (last < 0 || old.chunks().get(last).size() + rows.rowCount() > Batch.MODEST_ROWS) {
            return Table.concat(old.schema(), List.of(old, rows));
        }
        try (ChunkWriter writer = new ChunkWriter(old.schema().types(), memory)) {
            old.forEachBatch(last, writer::write);
            rows.forEachBatch(0, writer::write);
            List<Chunk> tail = writer.takeChunks();
            return new Table(
                    old.schema(),
                    Lists.concat(
                            old.chunks().subList(0, last).stream()
                                    .map(Chunk::retain)
                                    .toList(),
                            tail));
        }
    }
}
