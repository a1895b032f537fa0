package io.firepanda.internal.plan.unbound;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How a SELECT groups.
 *
 * @param sets the grouping sets, as positions among the keys. A plain GROUP BY has one, of all its keys
 * @param all GROUP BY ALL: the keys are the items that hold no aggregate
 */
public record GroupBy(List<Unbound> keys, List<List<Integer>> sets, boolean all) {
    public static final GroupBy NONE = new GroupBy(List.of(), List.of(), false);
    public static final GroupBy ALL = new GroupBy(List.of(), List.of(), true);

    private static final int MAX_SETS = 65_535;

    public static GroupBy of(List<Unbound> keys) {
        return ofSets(List.of(keys));
    }

    public static GroupBy ofSets(List<List<Unbound>> sets) {
        checkCount(sets.size());
        Map<Unbound, Integer> positions = new LinkedHashMap<>();
        List<List<Integer>> numbered = new ArrayList<>();
        for (List<Unbound> set : sets) {
            set.forEach(key -> positions.putIfAbsent(key, positions.size()));
            numbered.add(set.stream().map(positions::get).toList());
        }
        return new GroupBy(List.copyOf(positions.keySet()), numbered, false);
    }

    /** The sets of ROLLUP: each prefix of the units, shortest first, which is the order of DuckDB's rows. */
    public static List<List<Unbound>> rollup(List<List<Unbound>> units) {
        List<List<Unbound>> sets = new ArrayList<>();
        for (int length = 0; length <= units.size(); length++) {
            sets.add(units.subList(0, length).stream().flatMap(List::stream).toList());
        }
        return sets;
    }

    /** The sets of CUBE: each subset of the units. */
    public static List<List<Unbound>> cube(List<List<Unbound>> units) {
        List<List<Unbound>> sets = List.of(List.of());
        for (List<Unbound> unit : units) {
            sets = product(sets, List.of(unit, List.of()));
        }
        return sets;
    }

    /** Each of the first sets joined with each of the second, as a comma in GROUP BY does. */
    public static List<List<Unbound>> product(List<List<Unbound>> first, List<List<Unbound>> second) {
        checkCount((long) first.size() * second.size());
        return first.stream()
                .flatMap(left -> second.stream().map(right -> Lists.concat(left, right)))
                .toList();
    }

    private static void checkCount(long sets) {
        if (sets > MAX_SETS) {
            throw new LimitExceededException("A query may have at most " + MAX_SETS + " grouping sets");
        }
    }
}
