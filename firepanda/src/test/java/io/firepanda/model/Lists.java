package io.firepanda.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Operations on lists that may hold null, from which the model is made. A row is a list of numbers. */
final class Lists {
    private Lists() {}

    static <T> List<T> generate(int size, IntFunction<T> item) {
        return IntStream.range(0, size).mapToObj(item).toList();
    }

    static <T, R> List<R> map(Collection<T> items, Function<T, R> change) {
        return items.stream().map(change).toList();
    }

    static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    static <T> List<T> pick(List<T> items, List<Integer> positions) {
        return map(positions, items::get);
    }

    /** The positions of the rows of each group, in order. */
    static List<List<Integer>> groups(List<List<Long>> rows, List<Integer> keys) {
        Map<List<Long>, List<Integer>> groups = new LinkedHashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            groups.computeIfAbsent(pick(rows.get(row), keys), absent -> new ArrayList<>())
                    .add(row);
        }
        return List.copyOf(groups.values());
    }

    static Comparator<Long> order(boolean descending, boolean nullsFirst) {
        Comparator<Long> values = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
        return nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
    }

    /** By each column in turn, ascending. */
    static List<List<Long>> sorted(List<List<Long>> rows) {
        return rows.stream().sorted(Lists::compare).toList();
    }

    private static int compare(List<Long> left, List<Long> right) {
        return IntStream.range(0, left.size())
                .map(column -> order(false, false).compare(left.get(column), right.get(column)))
                .filter(sign -> sign != 0)
                .findFirst()
                .orElse(0);
    }

    /** The positions of some keys, in the order of a stable sort. */
    static List<Integer> argSort(List<Long> keys, Comparator<Long> order) {
        return IntStream.range(0, keys.size())
                .boxed()
                .sorted(Comparator.comparing(keys::get, order))
                .toList();
    }
}
