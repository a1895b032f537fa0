package io.firepanda.internal.benchmarks;

import java.sql.SQLException;
import java.util.List;
import picocli.CommandLine.Command;

/** Queries in the shapes of ClickBench's, on a generated log that has the columns which they read. */
@Command(
        name = "weblog",
        description = "Races queries on a web log of 5 million rows.",
        mixinStandardHelpOptions = true)
final class WebLogRace extends SuiteRace {
    @Override
    String dataName() {
        return "weblog-5m";
    }

    @Override
    void generate(Engine duckDb) throws SQLException {
        QueryFile.execute("weblog-tables.sql", duckDb);
    }

    @Override
    List<Race.Entry> entries() {
        return QueryFile.entries("weblog.sql");
    }
}
