package io.firepanda.internal.exec.function.list;

import io.firepanda.internal.core.memory.Heap;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for elements, and treats lists as sets. A set has no NULL, and keeps the order of first occurrence. */
final class ListSearchKernels {
    /** What an element of a set takes, and about as many steps go into adding it. */
    private static final long SET_ENTRY_BYTES = 80;

    /** Comparing so many pairs of elements is still quicker than making two sets. */
    private static final long MAX_PAIRS = 128;

    /** An element that equals another as it does in SQL. */
    private record Element(Vector vector, int row) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Element element && vector.compare(row, element.vector, element.row) == 0;
        }

        @Override
        public int hashCode() {
            return (int) vector.hash(row);
        }
    }

    private ListSearchKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("list_contains", Row.each(row -> row.setBoolean(position(row) > 0)));
        catalog.addScalar("list_position", Row.each(row -> {
            int position = row.isNull(0) ? 0 : position(row);
            row.setLong(position);
            if (position == 0) {
                row.setNull();
            }
        }));
        catalog.addScalar(
                "list_has_any",
                Row.each(row -> row.setBoolean(
                        areShort(row) ? hasMember(row, true) : !Collections.disjoint(set(row, 0), set(row, 1)))));
        catalog.addScalar(
                "list_has_all",
                Row.each(row -> row.setBoolean(
                        areShort(row) ? !hasMember(row, false) : set(row, 0).containsAll(set(row, 1)))));
        catalog.addScalar("list_distinct", Row.each(row -> write(set(row, 0), row)));
        catalog.addScalar(
                "list_intersect",
                call -> Row.strictIn(1, row -> {
                    Set<Element> shared = set(row, 0);
                    shared.retainAll(set(row, 1));
                    write(shared, row);
                }));
    }

    private static int position(Row row) {
        return find(row.argument(1), row.index(), row.elements(0), row.start(0), row.end(0)) + 1;
    }

    /** The place of a value in a range of elements, counted from its start, or -1. NULL finds NULL. */
    private static int find(Vector values, int row, Vector elements, int start, int end) {
        int at = start;
        if (elements instanceof LongVector longs && !values.isNull(row)) {
            long wanted = values.asLongs().values()[row];
            while (at < end && (longs.values()[at] != wanted || longs.isNull(at))) {
                at++;
            }
        } else if (elements instanceof BytesVector strings && !values.isNull(row)) {
            while (at < end && (strings.isNull(at) || !strings.valueEquals(at, values.asBytes(), row))) {
                at++;
            }
        } else {
            while (at < end && elements.compare(at, values, row) != 0) {
                at++;
            }
        }
        return at < end ? at - start : -1;
    }

    private static boolean areShort(Row row) {
        return (long) row.length(0) * row.length(1) <= MAX_PAIRS;
    }

    /** Whether the second list has an element, other than NULL, that is in the first; or else one that is not. */
    private static boolean hasMember(Row row, boolean isInFirst) {
        Vector members = row.elements(1);
        for (int at = row.start(1), end = row.end(1); at < end; at++) {
            if (!members.isNull(at) && find(members, at, row.elements(0), row.start(0), row.end(0)) >= 0 == isInFirst) {
                return true;
            }
        }
        return false;
    }

    private static Set<Element> set(Row row, int position) {
        Heap.admit(row.isNull(position) ? 0 : SET_ENTRY_BYTES * row.length(position));
        Set<Element> set = new LinkedHashSet<>();
        for (int at = row.start(position); !row.isNull(position) && at < row.end(position); at++) {
            row.checkpoint().spend(SET_ENTRY_BYTES);
            if (!row.elements(position).isNull(at)) {
                set.add(new Element(row.elements(position), at));
            }
        }
        return set;
    }

    private static void write(Set<Element> set, Row row) {
        row.writeList(out -> set.forEach(element -> out.copy(out.addRow(), element.vector(), element.row())));
    }
}
