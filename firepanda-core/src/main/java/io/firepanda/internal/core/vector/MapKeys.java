package io.firepanda.internal.core.vector;

import io.firepanda.errors.DataException;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The rule that a MAP's keys are distinct, and never NULL. */
public final class MapKeys {
    /** So few keys are compared pair by pair. */
    private static final int FEW = 12;

    private MapKeys() {}

    /** Raises unless a row of entries is a valid map. */
    public static void check(ListVector maps, int row) {
        if (!areDistinct(maps, row)) {
            throw new DataException("A MAP cannot have a key twice");
        }
    }

    /** It raises for a key that is NULL. */
    public static boolean areDistinct(ListVector maps, int row) {
        if (hasNull(maps, row)) {
            throw new DataException("A MAP cannot have NULL as a key");
        }
        return !hasRepeat(maps, row);
    }

    public static boolean areValid(ListVector maps, int row) {
        return !hasNull(maps, row) && !hasRepeat(maps, row);
    }

    private static boolean hasNull(ListVector maps, int row) {
        StructVector entries = maps.elements().asStruct();
        for (int entry = maps.start(row); entry < maps.start(row) + maps.length(row); entry++) {
            if (entries.isNull(entry) || entries.field(0).isNull(entry)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasRepeat(ListVector maps, int row) {
        Vector keys = maps.elements().asStruct().field(0);
        int start = maps.start(row);
        int end = start + maps.length(row);
        if (end - start > FEW) {
            Set<Integer> seen = new TreeSet<>((left, right) -> keys.compare(left, keys, right));
            return !IntStream.range(start, end).allMatch(seen::add);
        }
        for (int entry = start + 1; entry < end; entry++) {
            for (int earlier = start; earlier < entry; earlier++) {
                if (keys.compare(entry, keys, earlier) == 0) {
                    return true;
                }
            }
        }
        return false;
    }
}
