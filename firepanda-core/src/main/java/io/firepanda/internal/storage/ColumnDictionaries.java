package io.firepanda.internal.storage;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Caches;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.name.Identifiers;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The dictionaries that have been built for a table's columns, for as long as the instance has room for them. */
final class ColumnDictionaries {
    /** A batch of codes is decoded at once, however long its values are. */
    private static final int MAX_MEAN_BYTES = 1 << 12;

    private final Table table;
    private final Map<Integer, Caches.Entry<ColumnDictionary>> kept = new ConcurrentHashMap<>();
    /** The columns that one statement is building a dictionary of, or that cannot have one. */
    private final Set<Integer> claimed = ConcurrentHashMap.newKeySet();

    ColumnDictionaries(Table table) {
        this.table = table;
    }

    @Nullable
    ColumnDictionary find(int column) {
        Caches.Entry<ColumnDictionary> entry = kept.get(column);
        return entry == null ? null : entry.get();
    }

    /** See {@link FetchableSource#buildDictionary}. A statement does not wait for another that is building the same. */
    boolean offer(int column, QueryContext context) {
        MemoryPool memory = context.memory();
        long rows = table.rowCount();
        if (find(column) == null
                && rows < Integer.MAX_VALUE
                && hasShortValues(column)
                && memory.caches()
                        .hasRoomFor(ColumnDictionary.bytes(
                                rows, table.distinctCount(column).orElseThrow()))
                && 2 * DictionaryBuilder.SCRATCH_BYTES_PER_ROW * rows < memory.budget(0)
                && claimed.add(column)) {
            boolean isPossible = true;
            try {
                isPossible = build(column, context) != null;
            } finally {
                if (isPossible) {
                    claimed.remove(column);
                }
            }
        }
        return find(column) != null;
    }

    private boolean hasShortValues(int column) {
        return table.chunks().stream()
                .allMatch(chunk -> chunk.columns().get(column).expandedBytes() <= (long) MAX_MEAN_BYTES * chunk.size());
    }

    /** For a plan that reads the codes. They are the same each time that they are built. */
    ColumnDictionary require(int column, QueryContext context) {
        ColumnDictionary dictionary = find(column);
        dictionary = dictionary != null ? dictionary : build(column, context);
        if (dictionary == null) {
            throw new UnsupportedFeatureException("This plan reads a dictionary that the column "
                    + Identifiers.quote(table.schema().field(column).name()) + " cannot have. Optimize it again.");
        }
        return dictionary;
    }

    private @Nullable ColumnDictionary build(int column, QueryContext context) {
        ColumnDictionary dictionary = DictionaryBuilder.build(table, column, context);
        if (dictionary != null) {
            Caches.Entry<ColumnDictionary> replaced = kept.put(
                    column,
                    context.memory()
                            .caches()
                            .keep(dictionary, ColumnDictionary.bytes(table.rowCount(), dictionary.firstRows().length)));
            if (replaced != null) {
                replaced.close();
            }
        }
        return dictionary;
    }

    void release() {
        kept.values().forEach(Caches.Entry::close);
    }
}
