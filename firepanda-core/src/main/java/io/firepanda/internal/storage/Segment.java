package io.firepanda.internal.storage;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.ReferenceCount;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link TableVersion} whose ids lie in one range: a chunk, with marks for the rows that have been deleted and
 * patches for those that have been updated. Its rows never change, so versions share it. The first scan that needs them has the
 * marks and patches applied, for all versions.
 */
final class Segment {
    /** More marks than this are applied at once, where that is done in parallel and frees memory. */
    private static final int MAX_DELETED = 1024;

    private final long firstId;

    /** The ids of its rows, less the first id. */
    private final OffsetSet live;

    private final ReferenceCount references = new ReferenceCount();
    private Content content;

    /** The columns, and the rows that they have, as {@link #live} has them. */
    private record Content(List<EditedColumn> columns, OffsetSet stored, ReferenceCount references) {
        static Content of(int width, IntFunction<EditedColumn> column, OffsetSet stored) {
            List<EditedColumn> columns = new ArrayList<>(width);
            try {
                for (int index = 0; index < width; index++) {
                    columns.add(column.apply(index));
                }
            } catch (RuntimeException | Error e) {
                columns.forEach(EditedColumn::release);
                throw e;
            }
            return new Content(columns, stored, new ReferenceCount());
        }

        int[] positions(int[] offsets) {
            return stored.ranks(offsets);
        }

        void release() {
            if (references.release()) {
                columns.forEach(EditedColumn::release);
            }
        }
    }

    private Segment(long firstId, OffsetSet live, Content content) {
        this.firstId = firstId;
        this.live = live;
        this.content = content;
    }

    /** The rows of a chunk, on which it takes a reference, under the ids from one on. */
    static Segment of(long firstId, Chunk chunk) {
        OffsetSet all = OffsetSet.all(chunk.size());
        return new Segment(
                firstId,
                all,
                Content.of(
                        chunk.columns().size(),
                        column -> EditedColumn.of(chunk.columns().get(column).retain()),
                        all));
    }

    long firstId() {
        return firstId;
    }

    long endId() {
        return firstId + live.span();
    }

    OffsetSet live() {
        return live;
    }

    Segment retain() {
        references.tryRetain();
        return this;
    }

    void release() {
        if (references.release()) {
            peek().release();
        }
    }

    private synchronized Content peek() {
        return content;
    }

    private synchronized Content acquire() {
        content.references.tryRetain();
        return content;
    }

    /** No lock is held meanwhile, since the work may wait for memory. */
    private <T> T reading(Function<Content, T> work) {
        Content held = acquire();
        try {
            return work.apply(held);
        } finally {
            held.release();
        }
    }

    /** A new vector of one column at some offsets. */
    Vector read(int column, int[] offsets) {
        return reading(held -> held.columns.get(column).read(held.positions(offsets)));
    }

    /** The statistics of the column's chunk and its patch, whose values include all that the rows have. */
    List<ColumnStatistics> statistics(int column) {
        return reading(held -> {
            EditedColumn edited = held.columns.get(column);
            return edited.patch() == null
                    ? List.of(edited.base().statistics())
                    : List.of(edited.base().statistics(), edited.patch().statistics());
        });
    }

    /** The segment with other values in some columns, at offsets that ascend. */
    Segment updated(int[] offsets, Map<Integer, Vector> values, MemoryPool memory) {
        return reading(held -> {
            int[] rows = held.positions(offsets);
            return new Segment(
                    firstId,
                    live,
                    Content.of(
                            held.columns.size(),
                            column -> values.containsKey(column)
                                    ? held.columns.get(column).with(rows, values.get(column), memory)
                                    : held.columns.get(column).retain(),
                            held.stored));
        });
    }

    /** The segment without some rows, or null if none is left. */
    @Nullable
    Segment without(int[] offsets, MemoryPool memory) {
        OffsetSet left = live.without(offsets);
        if (left.size() == 0) {
            return null;
        }
        return reading(held -> new Segment(
                firstId,
                left,
                held.stored.size() - left.size() > Math.min(MAX_DELETED, left.size())
                        ? compacted(held, left, memory)
                        : Content.of(
                                held.columns.size(),
                                column -> held.columns.get(column).retain(),
                                held.stored)));
    }

    private static Content compacted(Content from, OffsetSet rows, MemoryPool memory) {
        int[] kept = rows.size() == from.stored.size() ? null : from.positions(rows.toArray());
        return Content.of(
                from.columns.size(), column -> from.columns.get(column).rewritten(kept, memory), rows);
    }

    /** About how many bytes the rows take on the heap. */
    long expandedBytes() {
        return peek().columns.stream()
                .mapToLong(column -> column.base().expandedBytes())
                .sum();
    }

    /** One segment of this one's rows and the next one's. */
    Segment joinedWith(Segment next, MemoryPool memory) {
        OffsetSet both = live.followedBy(next.live, (int) (next.firstId - firstId));
        int[] own = live.toArray();
        int[] others = next.live.toArray();
        return new Segment(
                firstId,
                both,
                Content.of(
                        peek().columns.size(),
                        column -> {
                            Vector values = read(column, own);
                            values.append(next.read(column, others));
                            return EditedColumn.of(EditedColumn.store(values, memory));
                        },
                        both));
    }

    /** Whether it has no marks or patches. */
    boolean isPlain() {
        return isPlain(peek());
    }

    private boolean isPlain(Content held) {
        for (EditedColumn column : held.columns) {
            if (column.patch() != null) {
                return false;
            }
        }
        return held.stored.size() == live.size();
    }

    /** The rows as a plain chunk, on which the caller holds a reference. */
    Chunk toChunk(MemoryPool memory) {
        if (!isPlain()) {
            replace(reading(held -> compacted(held, live, memory))).release();
        }
        return reading(held -> new Chunk(Lists.map(held.columns, EditedColumn::base), live.size()).retain());
    }

    private synchronized Content replace(Content plain) {
        Content old = content;
        content = plain;
        return old;
    }
}
