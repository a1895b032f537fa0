package io.firepanda.internal.storage;

import com.dynatrace.hash4j.distinctcount.HyperLogLog;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.ClosedException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.ReferenceCount;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Hashes;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * An immutable table. Its maker holds the first reference, and each frame, registered name and running scan one more.
 * It is equal only to itself.
 */
public final class Table implements FetchableSource {
    private final Schema schema;
    private final List<Chunk> chunks;
    private final long rowCount;
    private final long[] chunkStarts;
    private final ReferenceCount references = new ReferenceCount();
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();
    private final Map<Integer, Long> distinctCounts = new ConcurrentHashMap<>();
    private final Map<Integer, Boolean> uniqueness = new ConcurrentHashMap<>();
    private final ColumnDictionaries dictionaries = new ColumnDictionaries(this);

    /** Takes over one reference on each chunk. */
    public Table(Schema schema, List<Chunk> chunks) {
        this.schema = schema;
        this.chunks = List.copyOf(chunks);
        this.chunkStarts = new long[chunks.size()];
        long rows = 0;
        for (int index = 0; index < chunkStarts.length; index++) {
            chunkStarts[index] = rows;
            rows += chunks.get(index).size();
        }
        this.rowCount = rows;
    }

    /** A table that holds a copy of some vectors. */
    public static Table of(Schema schema, Vector[] columns, int rows, MemoryPool memory) {
        try (ChunkWriter writer = new ChunkWriter(schema.types(), memory)) {
            writer.write(new VectorBatch(columns).withSize(rows));
            return new Table(schema, writer.takeChunks());
        }
    }

    /** A new table that shares the chunks of the given ones, whose types are the schema's. */
    public static Table concat(Schema schema, List<Table> tables) {
        return new Table(
                schema,
                tables.stream()
                        .flatMap(table -> table.chunks.stream())
                        .map(Chunk::retain)
                        .toList());
    }

    /** The chunks, which the caller may read only while it holds a reference. */
    public List<Chunk> chunks() {
        return chunks;
    }

    /** Reads all rows from a chunk on. The caller holds a reference. */
    public void forEachBatch(int firstChunk, Consumer<Batch> action) {
        ChunkReader reader =
                new ChunkReader(this, IntStream.range(0, schema.size()).toArray(), Map.of());
        for (int chunk = firstChunk; chunk < chunks.size(); chunk++) {
            reader.open(new ChunkSplit(chunk, 0, chunks.get(chunk).size()));
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                action.accept(batch);
            }
        }
    }

    /** New vectors of some columns, from row {@code first} to at most the end of its chunk. The caller holds a reference. */
    public Vector[] read(long first, int[] columns) {
        int index = chunkOf(first);
        Chunk chunk = chunks.get(index);
        int offset = (int) (first - chunkStarts[index]);
        int count = Math.min(chunk.batchRows(columns), chunk.size() - offset);
        Vector[] vectors = new Vector[columns.length];
        for (int column = 0; column < columns.length; column++) {
            vectors[column] = Vector.of(schema.field(columns[column]).type());
            chunk.columns().get(columns[column]).read(offset, count, vectors[column]);
        }
        return vectors;
    }

    /** A new vector of some rows of a column, which may span chunks. The caller holds a reference. */
    Vector readRange(int column, long first, int count) {
        Vector values = Vector.of(schema.field(column).type());
        while (values.size() < count) {
            Vector next = read(first + values.size(), new int[] {column})[0];
            values.append(next, 0, Math.min(next.size(), count - values.size()));
        }
        return values;
    }

    int chunkOf(long row) {
        int found = Arrays.binarySearch(chunkStarts, Objects.checkIndex(row, rowCount));
        return found >= 0 ? found : -found - 2;
    }

    /** The number of the first row after a chunk. */
    long endOf(int chunk) {
        return chunkStarts[chunk] + chunks.get(chunk).size();
    }

    /** Adds a reference, or throws if the last one is gone. */
    @Override
    public Table retain() {
        if (!references.tryRetain()) {
            throw ClosedException.frame();
        }
        return this;
    }

    @Override
    public void release() {
        if (references.release()) {
            chunks.forEach(Chunk::release);
            dictionaries.release();
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    /** A table never changes, so it is its own version. */
    @Override
    public Object version() {
        return this;
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public boolean isRowCountExact() {
        return true;
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return statistics.computeIfAbsent(column, key -> whileRetained(() -> mergeStatistics(column)));
    }

    @Override
    public OptionalLong distinctCount(int column) {
        return OptionalLong.of(
                distinctCounts.computeIfAbsent(column, key -> whileRetained(() -> mergeSketches(column))));
    }

    @Override
    public boolean isUnique(int column) {
        return uniqueness.computeIfAbsent(column, key -> whileRetained(() -> UniqueKeys.check(this, column)));
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return ChunkSplit.of(this, predicates, context.settings().threads());
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        return scan(columns, ScanHints.NONE, context);
    }

    @Override
    public Scan scan(int[] columns, ScanHints hints, QueryContext context) {
        Map<Integer, ColumnDictionary> coded = new HashMap<>();
        for (int position : columns) {
            if (FetchableSource.isCodes(position)) {
                coded.put(position, dictionaries.require(FetchableSource.codesOf(position), context));
            }
        }
        List<IndexLookup> lookups = IndexLookup.of(this, hints.predicates());
        return () -> {
            ChunkReader reader = new ChunkReader(this, columns, coded).narrowedBy(hints);
            return lookups.isEmpty()
                    ? reader
                    : new IndexedReader(this, reader, lookups, context.memory().caches());
        };
    }

    @Override
    public Fetcher newFetcher(int column) {
        return new RowFetcher(this, column);
    }

    @Override
    public Fetcher newDecoder(int column, QueryContext context) {
        return dictionaries.require(column, context).decoding(newFetcher(column));
    }

    @Override
    public boolean hasDictionary(int column) {
        return dictionaries.find(column) != null;
    }

    @Override
    public boolean buildDictionary(int column, QueryContext context) {
        return whileRetained(() -> dictionaries.offer(column, context));
    }

    @Override
    public ColumnStatistics statistics(Split split, int column) {
        return chunks.get(((ChunkSplit) split).chunk()).columns().get(column).statistics();
    }

    /**
     * Finds now, on all threads, the bounds and distinct counts that the first query on each column would find on one.
     */
    public void gatherStatistics(QueryContext context) {
        context.scheduler().forEachTask(chunks.size(), rowCount, chunk -> {
            for (ColumnChunk column : chunks.get(chunk).columns()) {
                if (!column.type().isNested()) {
                    column.statistics();
                    column.sketch();
                }
            }
        });
    }

    /** One row from each of equal strata, at a scrambled place, since a fixed stride would fall in step with periodic data. */
    @Override
    public long[] sampleRowIds(int count) {
        long stratum = rowCount / count;
        long[] ids = new long[count];
        for (int index = 0, chunk = 0; index < count; index++) {
            long row = index * rowCount / count + Math.floorMod(Hashes.mix(index + 1L), Math.max(1, stratum));
            while (row >= chunkStarts[chunk] + chunks.get(chunk).size()) {
                chunk++;
            }
            ids[index] = ChunkReader.rowId(chunk, (int) (row - chunkStarts[chunk]));
        }
        return ids;
    }

    @Override
    public boolean hasExactStatistics() {
        return true;
    }

    private <T> T whileRetained(Supplier<T> work) {
        retain();
        try {
            return work.get();
        } finally {
            release();
        }
    }

    /** Visits a column for the optimizer, whose statement may be cancelled meanwhile. */
    void forEachChunk(int column, Consumer<ColumnChunk> action) {
        Checkpoint checkpoint = new Checkpoint();
        for (Chunk chunk : chunks) {
            checkpoint.spend(chunk.size());
            action.accept(chunk.columns().get(column));
        }
    }

    private ColumnStatistics mergeStatistics(int column) {
        List<ColumnStatistics> parts = new ArrayList<>();
        forEachChunk(column, chunk -> parts.add(chunk.statistics()));
        return merge(parts);
    }

    /** Of chunks, in which no bound means no value. */
    static ColumnStatistics merge(List<ColumnStatistics> parts) {
        return new ColumnStatistics(
                parts.stream()
                        .map(ColumnStatistics::min)
                        .filter(Objects::nonNull)
                        .min(Value::compareWith)
                        .orElse(null),
                parts.stream()
                        .map(ColumnStatistics::max)
                        .filter(Objects::nonNull)
                        .max(Value::compareWith)
                        .orElse(null),
                parts.stream().mapToLong(ColumnStatistics::nullCount).sum());
    }

    private long mergeSketches(int column) {
        HyperLogLog all = HyperLogLog.create(ColumnChunk.SKETCH_PRECISION);
        forEachChunk(column, chunk -> all.add(chunk.sketch()));
        return Math.min(rowCount, Math.round(all.getDistinctCountEstimate()));
    }
}
