package io.firepanda.internal.storage;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the next version of a table. Deletions and updates come first, and then new rows; keys are checked at the end, so rows may
 * trade them. Closing it frees what {@link #finish} has not handed on.
 */
public final class TableEdit implements AutoCloseable {
    /**
     * A small last segment is joined to the one before it unless that is this many times larger, so a row is copied
     * only a few times.
     */
    private static final int GROWTH = 4;

    private final TableVersion start;
    private final QueryContext context;
    private final List<@Nullable Segment> segments;
    private final RowIds touched = new RowIds();
    private final Set<Integer> updatedColumns = new HashSet<>();
    private long updatedRows;
    private long nextId;

    /** A run of the rows of a table of changes, all of which are for one segment. */
    private record Run(int segment, long first, int count) {}

    /** Makes the error for a key that two rows would have. */
    @FunctionalInterface
    public interface Violation {
        RuntimeException of(int key, List<Value> values);
    }

    /** The caller holds a reference on {@code start}. */
    public TableEdit(TableVersion start, QueryContext context) {
        this.start = start;
        this.context = context;
        this.segments = new ArrayList<>(Lists.map(start.segments(), Segment::retain));
        this.nextId = start.nextId();
    }

    /** The ids of the rows that were deleted or updated. */
    public RowIds touched() {
        return touched;
    }

    /** Deletes the rows whose ids are in a column, where they ascend. */
    public void delete(Table changes, int idColumn) {
        change(changes, idColumn, (segment, run) -> segment.without(offsets(changes, idColumn, run), context.memory()));
    }

    /**
     * Overwrites values of the rows whose ids are in a column, where they ascend.
     *
     * @param sources for each column that is overwritten, the column of {@code changes} that has its new values
     */
    public void update(Table changes, int idColumn, Map<Integer, Integer> sources) {
        updatedColumns.addAll(sources.keySet());
        updatedRows += changes.rowCount();
        change(changes, idColumn, (segment, run) -> {
            Map<Integer, Vector> values = new HashMap<>();
            sources.forEach((column, source) -> values.put(column, changes.readRange(source, run.first, run.count)));
            return segment.updated(offsets(changes, idColumn, run), values, context.memory());
        });
    }

    private int[] offsets(Table changes, int idColumn, Run run) {
        long[] ids = changes.readRange(idColumn, run.first, run.count).asLongs().values();
        long firstId = start.segments().get(run.segment).firstId();
        int[] offsets = new int[run.count];
        for (int row = 0; row < offsets.length; row++) {
            offsets[row] = (int) (ids[row] - firstId);
        }
        return offsets;
    }

    private void change(Table changes, int idColumn, BiFunction<Segment, Run, @Nullable Segment> change) {
        List<Run> runs = runs(changes, idColumn);
        context.scheduler().forEachTask(runs.size(), changes.rowCount(), index -> {
            Run run = runs.get(index);
            Segment old = requireNonNull(segments.get(run.segment));
            segments.set(run.segment, change.apply(old, run));
            old.release();
        });
    }

    private List<Run> runs(Table changes, int idColumn) {
        List<Run> runs = new ArrayList<>();
        for (long row = 0; row < changes.rowCount(); ) {
            context.checkCancelled();
            LongVector ids = changes.read(row, new int[] {idColumn})[0].asLongs();
            touched.addAll(ids.values(), ids.size());
            for (int from = 0, to = 0; from < ids.size(); from = to) {
                int segment = start.segmentOf(ids.values()[from]);
                int end = Arrays.binarySearch(
                        ids.values(),
                        from,
                        ids.size(),
                        start.segments().get(segment).endId());
                to = end >= 0 ? end : -end - 1;
                Run begun = !runs.isEmpty() && runs.get(runs.size() - 1).segment == segment
                        ? runs.remove(runs.size() - 1)
                        : new Run(segment, row + from, 0);
                runs.add(new Run(segment, begun.first, begun.count + to - from));
            }
            row += ids.size();
        }
        return runs;
    }

    /** Adds rows, whose first columns are the table's. Their chunks are shared. */
    public void append(Table rows) {
        segments.removeIf(Objects::isNull);
        for (Chunk chunk : rows.chunks()) {
            segments.add(Segment.of(
                    nextId, new Chunk(chunk.columns().subList(0, start.schema().size()), chunk.size())));
            nextId += chunk.size();
            joinTail();
        }
    }

    private void joinTail() {
        for (int last = segments.size() - 1; last > 0; last--) {
            Segment before = requireNonNull(segments.get(last - 1));
            Segment tail = requireNonNull(segments.get(last));
            if (tail.live().size() > Scan.MORSEL_ROWS / GROWTH
                    || before.live().size() > GROWTH * tail.live().size()
                    || tail.endId() - before.firstId() > Scan.MORSEL_ROWS
                    || before.expandedBytes() + tail.expandedBytes() > Splicing.MAX_JOINED_BYTES) {
                return;
            }
            segments.set(last - 1, before.joinedWith(tail, context.memory()));
            segments.remove(last);
            before.release();
            tail.release();
        }
    }

    /**
     * Repeats what a transaction did to an older version of the table.
     *
     * @param changed the rows of the older version that it deleted or updated, none of which anyone else has
     * @param firstNewId the older version's next id
     */
    public void replay(TableVersion result, RowIds changed, long firstNewId) {
        List<Integer> columns =
                IntStream.range(0, start.schema().size()).boxed().toList();
        copy(
                result,
                columns,
                changed.batches()
                        .map(ids -> LongStream.of(ids).filter(result::contains).toArray()),
                rows -> update(
                        rows,
                        columns.size(),
                        rows.rowCount() == 0
                                ? Map.of()
                                : columns.stream().collect(Collectors.toMap(column -> column, column -> column))));
        copy(
                result,
                List.of(),
                changed.batches()
                        .map(ids -> LongStream.of(ids)
                                .filter(id -> !result.contains(id))
                                .toArray()),
                rows -> delete(rows, 0));
        copy(result, columns, result.idsFrom(firstNewId), this::append);
    }

    /** Gives {@code use} a table of some columns of some rows, and last their ids. */
    private void copy(TableVersion from, List<Integer> columns, Stream<long[]> ids, Consumer<Table> use) {
        Schema schema = new Schema(
                Lists.concat(Lists.map(columns, from.schema()::field), List.of(new Field("id", DataType.BIGINT))));
        Table rows;
        try (ChunkWriter writer = new ChunkWriter(schema.types(), context.memory())) {
            ids.forEach(batch -> {
                context.checkCancelled();
                Vector[] vectors = Arrays.copyOf(from.read(columns, batch), schema.size());
                vectors[columns.size()] = NumberedRows.vectorOf(batch);
                writer.write(new VectorBatch(vectors).withSize(batch.length));
            });
            rows = new Table(schema, writer.takeChunks());
        }
        try {
            use.accept(rows);
        } finally {
            rows.release();
        }
    }

    /** The new version, with an index of each of these keys, of which the caller holds the one reference. */
    public TableVersion finish(List<List<Integer>> keys, Violation violation) {
        List<Segment> kept = segments.stream().filter(Objects::nonNull).toList();
        TableVersion rows = new TableVersion(start.schema(), kept, nextId, List.of(), context.memory());
        List<KeyIndex> indexes = new ArrayList<>();
        try {
            for (List<Integer> key : keys) {
                boolean isUpdated = !Collections.disjoint(key, updatedColumns);
                long added = nextId - start.nextId() + (isUpdated ? updatedRows : 0);
                KeyIndex old = start.indexes().stream()
                        .filter(index -> index.columns().equals(key) && !index.isWorn(rows.rowCount(), added))
                        .findFirst()
                        .orElse(null);
                KeyIndex index = old == null ? new KeyIndex(key, context.memory()) : old.retain();
                indexes.add(index);
                index.reserve(old == null ? rows.rowCount() : added);
                Consumer<long[]> enter =
                        ids -> enter(rows, index, ids, values -> violation.of(indexes.size() - 1, values));
                if (old != null && isUpdated) {
                    touched.batches()
                            .map(ids ->
                                    LongStream.of(ids).filter(rows::contains).toArray())
                            .forEach(enter);
                }
                if (old == null || nextId > start.nextId()) {
                    rows.idsFrom(old == null ? 0 : start.nextId()).forEach(enter);
                }
            }
            return new TableVersion(start.schema(), kept, nextId, indexes, context.memory());
        } finally {
            indexes.forEach(KeyIndex::release);
            rows.release();
        }
    }

    private void enter(
            TableVersion rows, KeyIndex index, long[] ids, Function<List<Value>, RuntimeException> violation) {
        context.checkCancelled();
        Vector[] values = rows.read(index.columns(), ids);
        KeySearch search = new KeySearch(rows, index, values);
        search.addAs(ids);
        long[] others = search.find(ids);
        for (int row = 0; row < ids.length; row++) {
            if (others[row] >= 0) {
                int repeated = row;
                throw violation.apply(Stream.of(values)
                        .map(vector -> Value.at(vector, repeated))
                        .toList());
            }
        }
    }

    @Override
    public void close() {
        segments.stream().filter(Objects::nonNull).forEach(Segment::release);
        segments.clear();
    }
}
