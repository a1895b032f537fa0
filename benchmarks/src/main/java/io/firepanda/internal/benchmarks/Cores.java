package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What more threads gain: each engine against itself on one. DuckDB shows what the machine allows. */
@Command(name = "cores", description = "Races TPC-H on several threads against one.", mixinStandardHelpOptions = true)
final class Cores implements Callable<Integer> {
    @Mixin
    private RaceOptions options = new RaceOptions();

    @Option(names = "--sf", description = "The scale factor (default: ${DEFAULT-VALUE}).")
    private double scaleFactor = 1;

    @Override
    public Integer call() throws SQLException {
        Race ours = TpchRace.of(TpchSql.QUERIES, scaleFactor);
        Race theirs = TpchRace.of(TpchSql.QUERIES, scaleFactor);
        try (Firepanda instance = options.open();
                Engine firepanda = Engine.firepanda(instance);
                Engine duckDb = Engine.duckDb(options.threads)) {
            TpchTables.generate(instance, scaleFactor);
            race(ours, firepanda);
            for (String table : TpchTables.names()) {
                duckDb.copyFrom(instance, table);
                instance.execute("DROP TABLE " + table);
                System.gc();
            }
            race(theirs, duckDb);
        }
        boolean equal = ours.report(System.out, "firepanda on 1 thread", "on " + options.threads);
        return equal & theirs.report(System.out, "DuckDB on 1 thread", "on " + options.threads) ? 0 : 1;
    }

    private void race(Race race, Engine engine) throws SQLException {
        race.run(engine.onThreads(1), engine.onThreads(options.threads), options.warmUps, options.runs);
    }
}
