package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What more threads gain: firepanda against itself on one. */
@Command(name = "cores", description = "Races TPC-H on several threads against one.", mixinStandardHelpOptions = true)
final class Cores implements Callable<Integer> {
    @Mixin
    private RaceOptions options = new RaceOptions();

    @Option(names = "--sf", description = "The scale factor (default: ${DEFAULT-VALUE}).")
    private double scaleFactor = 1;

    @Override
    public Integer call() throws SQLException {
        Race race = TpchRace.of(TpchSql.QUERIES, scaleFactor);
        try (Firepanda one = Firepanda.builder().threads(1).open();
                Firepanda several = options.open();
                Engine onOne = Engine.firepanda(one);
                Engine onSeveral = Engine.firepanda(several)) {
            TpchTables.generate(one, scaleFactor);
            TpchTables.generate(several, scaleFactor);
            race.run(onOne, onSeveral, options.warmUps, options.runs);
        }
        return race.report(System.out, "1 thread", options.threads + " threads") ? 0 : 1;
    }
}
