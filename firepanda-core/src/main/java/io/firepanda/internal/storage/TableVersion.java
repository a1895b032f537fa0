package io.firepanda.internal.storage;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.ReferenceCount;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.source.VersionedTable;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table that statements can change. It never changes itself: a {@link TableEdit} makes the next, which shares the
 * segments that it did not touch, and the indexes. A row keeps its id and its place when it is updated.
 */
public final class TableVersion implements VersionedTable {
    private final Schema schema;
    private final List<Segment> segments;
    private final long[] firstIds;
    private final long nextId;
    private final long rowCount;
    private final List<KeyIndex> indexes;
    private final MemoryPool memory;
    private final ReferenceCount references = new ReferenceCount();
    private final AtomicReference<@Nullable Table> plain = new AtomicReference<>();

    /** Takes a reference on each segment and index. */
    TableVersion(Schema schema, List<Segment> segments, long nextId, List<KeyIndex> indexes, MemoryPool memory) {
        this.schema = schema;
        this.segments = Lists.map(segments, Segment::retain);
        this.firstIds = new long[segments.size()];
        this.nextId = nextId;
        this.indexes = Lists.map(indexes, KeyIndex::retain);
        this.memory = memory;
        long rows = 0;
        for (int index = 0; index < firstIds.length; index++) {
            firstIds[index] = segments.get(index).firstId();
            rows += segments.get(index).live().size();
        }
        this.rowCount = rows;
    }

    /**
     * The first version of a table without keys. It takes a reference on the rows, and the caller holds the one on it.
     */
    public static TableVersion of(Table rows, MemoryPool memory) {
        List<Segment> segments = new ArrayList<>();
        for (int chunk = 0; chunk < rows.chunks().size(); chunk++) {
            segments.add(Segment.of(
                    chunk == 0 ? 0 : rows.endOf(chunk - 1), rows.chunks().get(chunk)));
        }
        TableVersion version = new TableVersion(rows.schema(), segments, rows.rowCount(), List.of(), memory);
        segments.forEach(Segment::release);
        version.plain.set(rows.retain());
        return version;
    }

    /** The plain table that a source reads, if it is one or a view of a version; otherwise null. */
    public static @Nullable Table tableOf(TableSource source) {
        return source instanceof KeyedRows keyed ? keyed.table() : source instanceof Table table ? table : null;
    }

    public Schema schema() {
        return schema;
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    /** The id that the next new row gets. */
    public long nextId() {
        return nextId;
    }

    List<Segment> segments() {
        return segments;
    }

    List<KeyIndex> indexes() {
        return indexes;
    }

    @Override
    public TableSource source() {
        return indexes.isEmpty() ? table() : new KeyedRows(this);
    }

    @Override
    public TableSource withRowIds() {
        return new NumberedRows(this);
    }

    @Override
    public TableVersion retain() {
        if (!references.tryRetain()) {
            throw new IllegalStateException("The table has been changed or dropped");
        }
        return this;
    }

    @Override
    public void release() {
        if (references.release()) {
            segments.forEach(Segment::release);
            indexes.forEach(KeyIndex::release);
            Table table = plain.get();
            if (table != null) {
                table.release();
            }
        }
    }

    /**
     * The rows with a plain chunk for each segment, which last while the caller holds this version. The first call
     * makes them.
     */
    public Table table() {
        if (plain.get() == null) {
            List<Chunk> chunks = new ArrayList<>();
            Checkpoint checkpoint = new Checkpoint();
            retain();
            try {
                for (Segment segment : segments) {
                    checkpoint.spend(segment.isPlain() ? 1 : segment.live().size());
                    chunks.add(segment.toChunk(memory));
                }
                if (plain.compareAndSet(null, new Table(schema, chunks))) {
                    chunks.clear();
                }
            } finally {
                chunks.forEach(Chunk::release);
                release();
            }
        }
        return requireNonNull(plain.get());
    }

    /** The segment whose range an id would be in; -1 before the first. */
    int segmentOf(long id) {
        int found = Arrays.binarySearch(firstIds, id);
        return found >= 0 ? found : -found - 2;
    }

    boolean contains(long id) {
        int segment = segmentOf(id);
        return segment >= 0 && segments.get(segment).live().contains(id - firstIds[segment]);
    }

    /** The ids from one on, in ascending order, a batch at a time. */
    Stream<long[]> idsFrom(long first) {
        return segments.subList(Math.max(0, segmentOf(first)), segments.size()).stream()
                .flatMap(segment -> {
                    int[] offsets = segment.live().toArray();
                    int step = Batch.rowsAtATime(offsets.length, segment.expandedBytes());
                    return IntStream.iterate(0, from -> from < offsets.length, from -> from + step)
                            .mapToObj(from -> Arrays.stream(offsets, from, Math.min(offsets.length, from + step))
                                    .mapToLong(offset -> segment.firstId() + offset)
                                    .filter(id -> id >= first)
                                    .toArray());
                });
    }

    /** New vectors of some columns, at the ids of rows that the version has. A negative id gives NULLs. */
    public Vector[] read(List<Integer> columns, long[] ids) {
        Vector[] vectors =
                Vector.of(Lists.map(columns, column -> schema.field(column).type()));
        for (int from = 0, to = 0; from < ids.length; from = to) {
            Segment segment = ids[from] < 0 ? null : segments.get(segmentOf(ids[from]));
            do {
                to++;
            } while (segment != null && to < ids.length && ids[to] >= segment.firstId() && ids[to] < segment.endId());
            int[] offsets = new int[to - from];
            for (int row = from; segment != null && row < to; row++) {
                offsets[row - from] = (int) (ids[row] - segment.firstId());
            }
            for (int index = 0; index < vectors.length; index++) {
                if (segment == null) {
                    vectors[index].setNull(vectors[index].addRow());
                } else {
                    vectors[index].append(segment.read(columns.get(index), offsets));
                }
            }
        }
        return vectors;
    }

    /** For each row of some vectors, the id of the row that has those values as a key of these columns, or -1. */
    public long[] find(List<Integer> key, Vector[] values) {
        return new KeySearch(
                        this,
                        indexes.stream()
                                .filter(index -> index.columns().equals(key))
                                .findFirst()
                                .orElseThrow(),
                        values)
                .find(null);
    }
}
