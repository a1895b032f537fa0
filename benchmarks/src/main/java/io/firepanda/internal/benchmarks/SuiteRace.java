package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * A race on tables that both engines load from the same Parquet files, with {@code CREATE TABLE ... AS FROM}. Each query runs
 * several times in a row.
 */
abstract class SuiteRace implements Callable<Integer> {
    @Option(names = "--threads", description = "Threads for each engine (default: ${DEFAULT-VALUE}).")
    private int threads = 2;

    @Option(names = "--warm-ups", description = "Runs of each query that are not timed (default: ${DEFAULT-VALUE}).")
    private int warmUps = 2;

    @Option(names = "--runs", description = "Timed runs, of which the median counts (default: ${DEFAULT-VALUE}).")
    private int runs = 3;

    @Option(names = "--data", description = "Keeps the generated tables (default: ${DEFAULT-VALUE}).")
    private Path data = Path.of("target", "benchmark-data");

    @Option(names = "--only", description = "Only the queries whose names match this regular expression.")
    private String only = ".*";

    @Option(names = "--from-parquet", description = "Queries the files through views, instead of loading them.")
    private boolean fromParquet;

    @Option(names = "--rounds", description = "Runs all queries in each round, instead of each several times in a row.")
    private boolean inRounds;

    @Option(names = "--apart", description = "One engine after the other, for data that does not fit in memory twice.")
    private boolean apart;

    @Option(
            names = "--serial-share",
            description =
                    "Afterwards runs each query on one thread, and says how much of that more threads could not share.")
    private boolean findsSerialShare;

    @Option(names = "--disabled-passes", description = "firepanda's setting of that name, such as chunk_indexes.")
    private String disabledPasses = "";

    @Option(names = "--chart", description = "Draws the ratios in this SVG file.")
    private @Nullable Path chart;

    /** The name of the data's folder, which says its size too. */
    abstract String dataName();

    /** Creates the suite's tables, and no others, in an empty DuckDB. The same options give the same rows. */
    abstract void generate(Engine duckDb) throws SQLException;

    /** Runs, untimed, in each engine once it has the tables. */
    void prepare(Engine engine) throws SQLException {}

    abstract List<Race.Entry> entries();

    @Override
    public final Integer call() throws SQLException, IOException {
        Path folder = data.resolve(dataName());
        if (!Files.exists(folder)) {
            writeTables(folder);
        }
        Race race = new Race(chosenEntries());
        System.out.printf(
                "%s, %d threads, JDK %d%n%n",
                dataName(), threads, Runtime.version().feature());
        try (Engine duckDb = Engine.duckDb(threads)) {
            try (Firepanda instance = Firepanda.builder().threads(threads).open();
                    Engine firepanda = Engine.firepanda(instance)) {
                load(firepanda, folder).execute("SET disabled_passes = '" + disabledPasses + "'");
                run(race, firepanda, apart ? null : load(duckDb, folder));
                if (findsSerialShare) {
                    printSerialShare(firepanda);
                }
            }
            if (apart) {
                System.gc();
                run(race, null, load(duckDb, folder));
            }
        }
        if (chart != null) {
            String title = String.format(
                    Locale.ROOT, "%s on %d threads: geometric mean %.2f", dataName(), threads, race.geometricMean());
            Files.writeString(chart, Chart.of(title, race.ratios()));
        }
        return race.report(System.out) ? 0 : 1;
    }

    private Engine load(Engine engine, Path folder) throws SQLException, IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                String table = file.getFileName().toString().replace(".parquet", "");
                engine.execute(
                        "CREATE " + (fromParquet ? "VIEW " : "TABLE ") + table + " AS FROM " + Engine.literal(file));
            }
        }
        prepare(engine);
        return engine;
    }

    private List<Race.Entry> chosenEntries() {
        return entries().stream().filter(entry -> entry.name().matches(only)).toList();
    }

    private void printSerialShare(Engine firepanda) throws SQLException {
        firepanda.execute("SET threads = 1");
        try (SerialShare samples = new SerialShare()) {
            for (Race.Entry entry : chosenEntries()) {
                firepanda.query(entry.sql());
            }
            System.out.println(samples.report() + "\n");
        }
    }

    private void run(Race race, @Nullable Engine firepanda, @Nullable Engine duckDb) throws SQLException {
        if (inRounds) {
            race.run(firepanda, duckDb, warmUps, runs);
        } else {
            race.runInARow(firepanda, duckDb, warmUps, runs);
        }
    }

    /** The folder appears only when it is whole. */
    private void writeTables(Path folder) throws SQLException, IOException {
        Path partial = Files.createTempDirectory(Files.createDirectories(data), "partial");
        try (Engine duckDb = Engine.duckDb(threads)) {
            generate(duckDb);
            for (List<String> row : duckDb.query("SHOW TABLES").rows()) {
                duckDb.execute(
                        "COPY " + row.get(0) + " TO " + Engine.literal(partial.resolve(row.get(0) + ".parquet")));
            }
        }
        Files.move(partial, folder);
    }
}
