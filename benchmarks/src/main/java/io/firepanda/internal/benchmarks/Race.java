package io.firepanda.internal.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Times queries on both engines, compares their answers, and prints the ratios. */
final class Race {
    private final List<Entry> entries;
    private final Map<Entry, Lap> ours = new HashMap<>();
    private final Map<Entry, Lap> theirs = new HashMap<>();

    /**
     * A query.
     *
     * @param check if the timed statement stores its result, the query that then sums it up; otherwise null
     * @param tieKeys the columns of its ORDER BY if rows may tie on them; null if its order is total
     */
    record Entry(
            String name,
            String sql,
            @Nullable String check,
            @Nullable List<Integer> tieKeys) {}

    /** One engine's times for one query, and its last answer. */
    private static final class Lap {
        final List<Double> millis = new ArrayList<>();
        Answer answer = new Answer(List.of(), List.of());

        double median() {
            return Timing.median(
                    millis.stream().mapToDouble(Double::doubleValue).toArray());
        }
    }

    Race(List<Entry> entries) {
        this.entries = entries;
    }

    /**
     * Runs every query in each round, so that the JIT has seen them all, and so that noise falls on both engines alike.
     * An engine that is null sits out.
     */
    void run(@Nullable Engine firepanda, @Nullable Engine duckDb, int warmUps, int runs) throws SQLException {
        for (int round = -warmUps; round < runs; round++) {
            for (Entry entry : entries) {
                time(firepanda, entry, ours, round);
                time(duckDb, entry, theirs, round);
            }
        }
    }

    /** Runs each query several times in a row on one engine and then on the other, as someone who times a query would. */
    void runInARow(@Nullable Engine firepanda, @Nullable Engine duckDb, int warmUps, int runs) throws SQLException {
        for (Entry entry : entries) {
            for (int round = -warmUps; round < runs; round++) {
                time(firepanda, entry, ours, round);
            }
            for (int round = -warmUps; round < runs; round++) {
                time(duckDb, entry, theirs, round);
            }
        }
    }

    /** Rounds below 0 are warm-ups, of which native code, with no JIT to warm, takes only the last. */
    private static void time(@Nullable Engine engine, Entry entry, Map<Entry, Lap> laps, int round)
            throws SQLException {
        if (engine == null || (round < -1 && engine.isNative())) {
            return;
        }
        Lap lap = laps.computeIfAbsent(entry, unused -> new Lap());
        if (engine.preamble() != null) {
            engine.execute(engine.preamble());
        }
        long start = System.nanoTime();
        Answer answer = engine.query(entry.sql());
        if (round >= 0) {
            lap.millis.add((System.nanoTime() - start) / 1e6);
        }
        if (entry.check() != null) {
            answer = engine.query(entry.check());
        }
        lap.answer = entry.tieKeys() == null ? answer : answer.withTiesSettled(entry.tieKeys());
    }

    /** Each query whose answers differ, and how. */
    List<String> differences() {
        return entries.stream()
                .flatMap(entry -> lap(ours, entry)
                        .answer
                        .differenceFrom(lap(theirs, entry).answer)
                        .map(how -> entry.name() + ": " + how)
                        .stream())
                .toList();
    }

    /** Our median over the rival's, by query. */
    Map<String, Double> ratios() {
        Map<String, Double> ratios = new LinkedHashMap<>();
        entries.forEach(entry -> ratios.put(
                entry.name(), lap(ours, entry).median() / lap(theirs, entry).median()));
        return ratios;
    }

    double geometricMean() {
        return Math.exp(
                ratios().values().stream().mapToDouble(Math::log).average().orElseThrow());
    }

    boolean report(PrintStream out) {
        return report(out, "firepanda", "DuckDB");
    }

    /** Prints a Markdown table of medians, and says whether all answers were equal. */
    boolean report(PrintStream out, String ourName, String theirName) {
        out.println("| Query | " + ourName + " ms | " + theirName + " ms | Ratio |\n|---|--:|--:|--:|");
        entries.forEach(entry -> printRow(out, entry.name(), List.of(entry)));
        printRow(out, "total", entries);
        out.printf(Locale.ROOT, "| geometric mean | | | %.2f |%n", geometricMean());
        Map.Entry<String, Double> worst = Collections.max(ratios().entrySet(), Map.Entry.comparingByValue());
        out.printf(Locale.ROOT, "| worst: %s | | | %.2f |%n%n", worst.getKey(), worst.getValue());
        List<String> differences = differences();
        out.println(
                differences.isEmpty()
                        ? "All answers are equal, in values and types."
                        : "DIFFERENT ANSWERS\n" + String.join("\n", differences));
        return differences.isEmpty();
    }

    private void printRow(PrintStream out, String name, List<Entry> summed) {
        double mine =
                summed.stream().mapToDouble(entry -> lap(ours, entry).median()).sum();
        double rival = summed.stream()
                .mapToDouble(entry -> lap(theirs, entry).median())
                .sum();
        out.printf(Locale.ROOT, "| %s | %.1f | %.1f | %.2f |%n", name.replace("|", "\\|"), mine, rival, mine / rival);
    }

    private static Lap lap(Map<Entry, Lap> laps, Entry entry) {
        return requireNonNull(laps.get(entry));
    }
}
