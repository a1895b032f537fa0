package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A group-by, a join and a sort of distinct keys that do not fit in the memory limit of either engine. */
@Command(name = "spill", description = "Races operators that spill against DuckDB's.", mixinStandardHelpOptions = true)
final class SpillRace implements Callable<Integer> {
    @Mixin
    private RaceOptions options = new RaceOptions();

    @Option(names = "--rows", description = "Rows, each with a key of its own (default: ${DEFAULT-VALUE}).")
    private long rows = 20_000_000;

    @Option(names = "--memory-limit", description = "For each engine (default: ${DEFAULT-VALUE}).")
    private String memoryLimit = "200MB";

    @Override
    public Integer call() throws SQLException, IOException {
        Race race = new Race(List.of(
                new Race.Entry(
                        "group-by",
                        "SELECT count(*), max(n), sum(s) FROM (SELECT k, count(*) AS n, sum(v) AS s FROM t GROUP BY k)",
                        null,
                        null),
                new Race.Entry("join", "SELECT count(*), sum(a.v + b.v) FROM t a JOIN t b USING (k)", null, null),
                new Race.Entry("sort", "FROM t ORDER BY k OFFSET " + (rows - 10), null, null)));
        Path folder = Files.createTempDirectory("firepanda-race");
        try (Firepanda instance = options.open();
                Engine firepanda = Engine.firepanda(instance);
                Engine duckDb = Engine.duckDb(options.threads)) {
            for (Engine engine : List.of(firepanda, duckDb)) {
                engine.execute("SET memory_limit = '" + memoryLimit + "'");
                engine.execute("SET temp_directory = " + Engine.literal(folder));
                // Multiplying modulo a prime shuffles the keys, and leaves wide gaps between them.
                engine.execute("CREATE VIEW t AS SELECT range * 2654435761 % 999999999989 AS k, range AS v FROM range("
                        + rows + ")");
            }
            race.run(firepanda, duckDb, options.warmUps, options.runs);
        } finally {
            Files.deleteIfExists(folder);
        }
        return race.report(System.out) ? 0 : 1;
    }
}
