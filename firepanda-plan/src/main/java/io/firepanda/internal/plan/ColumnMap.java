package io.firepanda.internal.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A map for the columns of a whole plan, of which a chain of wide projections has millions. Bindings and indexes are counted from
 * 0, so a column costs a slot in a list, and nothing is hashed.
 */
public final class ColumnMap<V> {
    /** How many empty slots a column may leave before its own. A loaded plan can have any index. */
    private static final int MAX_GAP = 32;

    private final List<@Nullable List<@Nullable V>> bindings = new ArrayList<>();

    /** The columns that were past the gap when they were put. A slot that is filled later goes before its entry here. */
    private final Map<ColumnId, V> scattered = new HashMap<>();

    public @Nullable V get(ColumnId column) {
        List<@Nullable V> slots = column.binding() < bindings.size() ? bindings.get(column.binding()) : null;
        V value = slots != null && column.index() < slots.size() ? slots.get(column.index()) : null;
        return value != null ? value : scattered.get(column);
    }

    public void put(ColumnId column, V value) {
        pad(bindings, column.binding());
        List<@Nullable V> slots = bindings.get(column.binding());
        if (slots == null) {
            slots = new ArrayList<>();
            bindings.set(column.binding(), slots);
        }
        if (column.index() > slots.size() + MAX_GAP) {
            scattered.put(column, value);
        } else {
            pad(slots, column.index());
            slots.set(column.index(), value);
        }
    }

    private static <T> void pad(List<@Nullable T> list, int index) {
        while (list.size() <= index) {
            list.add(null);
        }
    }
}
