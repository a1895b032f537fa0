package io.firepanda.internal.exec.function;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.MapKeys;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Functions on maps, which are held as lists of their entries. */
final class MapKernels {
    private MapKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("map", Row.each(MapKernels::construct));
        catalog.addScalar("map_concat", Row.each(MapKernels::concat));
        catalog.addScalar("cardinality", Row.each(row -> row.out().asInt128().setLong(row.index(), row.length(0))));
        catalog.addScalar("map_entries", call -> viewing(entries -> entries));
        catalog.addScalar(
                "map_keys", call -> viewing(entries -> entries.asStruct().field(0)));
        catalog.addScalar(
                "map_values", call -> viewing(entries -> entries.asStruct().field(1)));
        catalog.addScalar(
                "map_contains",
                Row.each(row -> row.setBoolean(find(row.argument(0).asList(), row.argument(1), row.index()) >= 0)));
        catalog.addScalar(
                "map_extract",
                call -> Row.strictIn(
                        1,
                        row -> row.writeList(out -> {
                            int entry = find(row.argument(0).asList(), row.argument(1), row.index());
                            if (entry >= 0) {
                                out.append(row.elements(0).asStruct().field(1), entry, 1);
                            }
                        })));
        catalog.addScalar("map_extract_value", call -> {
            Scratch scratch = new Scratch();
            return NullTolerant.of((arguments, out, count) -> {
                int[] entries = scratch.ints(count);
                for (int row = 0; row < count; row++) {
                    entries[row] = out.isNull(row) ? -1 : find(arguments[0].asList(), arguments[1], row);
                }
                out.gatherOrNull(arguments[0].asList().elements().asStruct().field(1), entries, count);
            });
        });
    }

    /** Lists that view a part of each map's entries, with nothing copied. */
    private static ScalarKernel viewing(UnaryOperator<Vector> part) {
        return NullTolerant.of((arguments, out, count) -> {
            ListVector maps = arguments[0].asList();
            out.asList().borrow(part.apply(maps.elements()));
            for (int row = 0; row < count; row++) {
                out.asList().setView(row, maps.start(row), maps.length(row));
            }
        });
    }

    /** The entry of a row's map that has the row's key, or -1. */
    private static int find(ListVector maps, Vector keys, int row) {
        Vector stored = maps.elements().asStruct().field(0);
        for (int entry = maps.start(row); entry < maps.start(row) + maps.length(row); entry++) {
            if (stored.compare(entry, keys, row) == 0) {
                return entry;
            }
        }
        return -1;
    }

    private static void construct(Row row) {
        int size = row.argumentCount() == 0 ? 0 : row.length(0);
        if (row.argumentCount() > 0 && row.length(1) != size) {
            throw new DataException("A MAP needs as many values as keys, not " + row.length(1) + " for " + size);
        }
        row.writeList(out -> {
            for (int offset = 0; offset < size; offset++) {
                int entry = out.addRow();
                out.asStruct().field(0).copy(entry, row.elements(0), row.start(0) + offset);
                out.asStruct().field(1).copy(entry, row.elements(1), row.start(1) + offset);
            }
        });
        MapKeys.check(row.out().asList(), row.index());
    }

    /** A key keeps its first place and takes its last value. A NULL map is passed over, unless all are. */
    private static void concat(Row row) {
        row.writeList(out -> {
            Vector keys = out.asStruct().field(0);
            NavigableSet<Integer> seen = new TreeSet<>((left, right) -> keys.compare(left, keys, right));
            for (int position = 0; position < row.argumentCount(); position++) {
                for (int at = row.start(position); !row.isNull(position) && at < row.end(position); at++) {
                    int entry = out.addRow();
                    out.copy(entry, row.elements(position), at);
                    if (!seen.add(entry)) {
                        out.copy(requireNonNull(seen.floor(entry)), row.elements(position), at);
                        out.resize(entry);
                    }
                }
            }
        });
        if (IntStream.range(0, row.argumentCount()).allMatch(row::isNull)) {
            row.setNull();
        }
    }
}
