package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** How long a query takes to stop once its thread is interrupted, at moments spread over its run. */
@Command(name = "stopping", description = "Measures how soon a cancelled query stops.", mixinStandardHelpOptions = true)
final class Stopping implements Callable<Integer> {
    private static final int MOMENTS = 12;
    private static final int MILLIS_BETWEEN_MOMENTS = 70;

    private static final String QUERIES = """
            cross join: SELECT count(*) FROM t a, t b WHERE a.k % 7 + b.k % 5 < 0
            endless recursion: WITH RECURSIVE r AS (SELECT 1::BIGINT AS n UNION ALL SELECT n + 1 FROM r) SELECT max(n) FROM r
            sort: FROM t ORDER BY name, k
            group-by: SELECT k, name, count(*) FROM t GROUP BY ALL
            join: SELECT count(b.name) FROM t a JOIN t b USING (k)
            window: SELECT sum(k) OVER (ORDER BY k) FROM t
            median: SELECT median(k) FROM t
            """;

    @Mixin
    private RaceOptions options = new RaceOptions();

    @Override
    public Integer call() throws InterruptedException {
        System.out.println("| Query | Stops | Median ms | Longest ms |\n|---|--:|--:|--:|");
        try (Firepanda instance = options.open()) {
            instance.execute(
                    "CREATE TABLE t AS SELECT range * 2654435761 % 999999999989 AS k, 'row ' || k % 5000011 AS name FROM range(10000000)");
            for (String line : QUERIES.lines().toList()) {
                String[] parts = line.split(": ", 2);
                List<Double> delays = new ArrayList<>();
                for (int moment = 1; moment <= MOMENTS; moment++) {
                    interruptAfter(moment * MILLIS_BETWEEN_MOMENTS, instance.query(parts[1]), delays);
                }
                double[] millis =
                        delays.stream().mapToDouble(Double::doubleValue).toArray();
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %d | %.0f | %.0f |%n",
                        parts[0],
                        millis.length,
                        Timing.median(millis),
                        Collections.max(delays));
            }
        }
        return 0;
    }

    /** Adds the delay, unless the query has ended by then. */
    private static void interruptAfter(long millis, LazyFrame query, List<Double> delays) throws InterruptedException {
        Thread thread = new Thread(new FutureTask<>(() -> query.collect().close(), true));
        thread.start();
        thread.join(millis);
        if (thread.isAlive()) {
            long start = System.nanoTime();
            thread.interrupt();
            thread.join();
            delays.add((System.nanoTime() - start) / 1e6);
        }
    }
}
