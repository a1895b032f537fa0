package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs TPC-H once on one engine, and prints the peak resident memory of the process, as Linux reports it. */
final class FootprintRun implements Callable<Integer> {
    @Mixin
    private RaceOptions options = new RaceOptions();

    @Option(names = "--sf")
    private int scaleFactor;

    @Option(names = "--tables")
    private Path tables = Path.of(".");

    @Option(names = "--queries", split = ",")
    private List<Integer> queries = new ArrayList<>(TpchSql.QUERIES);

    @Option(names = "--duckdb")
    private boolean onDuckDb;

    /** With a limit, the tables stay in their files, and DuckDB checks the answers once the peak has been read. */
    @Option(names = "--memory-limit")
    private @Nullable String memoryLimit;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new FootprintRun()).execute(arguments));
    }

    @Override
    public Integer call() throws SQLException, IOException {
        Race race = TpchRace.of(queries, scaleFactor);
        try (Firepanda instance = options.open();
                Engine engine = onDuckDb ? Engine.duckDb(options.threads) : Engine.firepanda(instance)) {
            long start = System.nanoTime();
            define(engine);
            if (memoryLimit == null && !onDuckDb) {
                computeStatistics(instance);
            }
            long loaded = System.nanoTime();
            race.run(engine, null, 0, 1);
            System.out.printf(
                    Locale.ROOT,
                    "%s: loading %.1f s, %d queries %.1f s, peak resident memory %d MB%n",
                    onDuckDb ? "DuckDB" : "firepanda",
                    (loaded - start) / 1e9,
                    queries.size(),
                    (System.nanoTime() - loaded) / 1e9,
                    peakBytes() / 1_000_000);
        }
        if (memoryLimit == null) {
            return 0;
        }
        try (Engine duckDb = Engine.duckDb(options.threads)) {
            define(duckDb);
            race.run(null, duckDb, 0, 1);
        }
        return race.report(System.out) ? 0 : 1;
    }

    private void define(Engine engine) throws SQLException {
        if (memoryLimit != null) {
            engine.execute("SET memory_limit = '" + memoryLimit + "'");
            engine.execute("SET temp_directory = " + Engine.literal(tables.resolve("spill")));
        }
        for (String table : TpchTables.names()) {
            engine.execute("CREATE " + (memoryLimit == null ? "TABLE " : "VIEW ") + table + " AS FROM "
                    + Engine.literal(tables.resolve(table + ".parquet")));
        }
    }

    /** DuckDB keeps statistics of every column as it loads, and ours are otherwise found when a query asks. */
    private static void computeStatistics(Firepanda instance) {
        try (Operation operation = Internals.session(instance).begin()) {
            for (String name : TpchTables.names()) {
                TableSource table = Objects.requireNonNull(operation.catalog().table(List.of(name)))
                        .data();
                for (int column = 0; column < table.schema().size(); column++) {
                    table.statistics(column);
                    table.distinctCount(column);
                }
            }
        }
    }

    private static long peakBytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }
}
