package io.firepanda.internal.benchmarks;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A fetched result: its type names, and its values as text. */
record Answer(List<String> types, List<List<String>> rows) {
    /** Sums of doubles differ in their last digits with the order of the rows. */
    private static final double TOLERANCE = 1e-9;

    /** The first difference in types, or in rows taken in order. Only doubles have a tolerance. */
    Optional<String> differenceFrom(Answer expected) {
        if (!types.equals(expected.types)) {
            return Optional.of("types " + types + ", expected " + expected.types);
        } else if (rows.size() != expected.rows.size()) {
            return Optional.of(rows.size() + " rows, expected " + expected.rows.size());
        }
        return IntStream.range(0, rows.size())
                .filter(row -> IntStream.range(0, types.size())
                        .anyMatch(column -> !same(
                                types.get(column),
                                rows.get(row).get(column),
                                expected.rows.get(row).get(column))))
                .mapToObj(row -> "row " + (row + 1) + " is " + rows.get(row) + ", expected " + expected.rows.get(row))
                .findFirst();
    }

    /** The same rows, with each run that ties on the given columns in one fixed order. */
    Answer withTiesSettled(List<Integer> keys) {
        List<List<String>> settled = new ArrayList<>(rows);
        Function<List<String>, List<String>> key =
                row -> keys.stream().map(row::get).toList();
        for (int start = 0, end = 1; start < settled.size(); end++) {
            if (end == settled.size() || !key.apply(settled.get(end)).equals(key.apply(settled.get(start)))) {
                settled.subList(start, end).sort(Comparator.comparing(List::toString));
                start = end;
            }
        }
        return new Answer(types, settled);
    }

    private static boolean same(String type, String actual, String expected) {
        if (actual.equals(expected) || actual.equals("null") || expected.equals("null")) {
            return actual.equals(expected);
        } else if (type.equals("DOUBLE")) {
            return Math.abs(Double.parseDouble(actual) - Double.parseDouble(expected))
                    <= TOLERANCE * Math.abs(Double.parseDouble(expected));
        }
        return type.startsWith("DECIMAL") && new BigDecimal(actual).equals(new BigDecimal(expected));
    }
}
