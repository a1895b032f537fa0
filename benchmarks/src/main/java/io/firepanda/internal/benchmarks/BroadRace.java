package io.firepanda.internal.benchmarks;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

/** One query for each operator and each function, so that a slow one cannot hide behind the others. */
@Command(name = "broad", description = "Races single operators and single functions on 2 million rows.")
final class BroadRace extends SuiteRace {
    @Override
    String dataName() {
        return "broad-2m";
    }

    @Override
    void generate(Engine duckDb) throws SQLException {
        QueryFile.execute("broad-tables.sql", duckDb);
    }

    @Override
    List<Race.Entry> entries() {
        List<Race.Entry> entries = new ArrayList<>(QueryFile.entries("broad-operators.sql"));
        entries.addAll(functionEntries());
        return entries;
    }

    /**
     * The file has a section for each kind of result: a title, a query that reduces {@code $call} to one row, and then a call on
     * each line. A call is also its query's name.
     */
    static List<Race.Entry> functionEntries() {
        List<Race.Entry> entries = new ArrayList<>();
        for (String section : QueryFile.statements("broad-functions.txt")) {
            List<String> lines = section.lines().toList();
            for (String call : lines.subList(2, lines.size())) {
                entries.add(new Race.Entry(call, lines.get(1).replace("$call", call), null, null));
            }
        }
        return entries;
    }
}
