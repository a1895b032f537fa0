package io.firepanda.internal.benchmarks;

import java.sql.SQLException;
import java.util.List;
import picocli.CommandLine.Command;

/** JSON extraction, and keys that are UUIDs or ENUMs. */
@Command(name = "types", description = "Races queries on JSON, UUID and ENUM columns.", mixinStandardHelpOptions = true)
final class TypesRace extends SuiteRace {
    @Override
    String dataName() {
        return "types-5m";
    }

    @Override
    void generate(Engine duckDb) throws SQLException {
        QueryFile.execute("types-tables.sql", duckDb);
    }
    /** The files hold text, since DuckDB does not keep an ENUM in Parquet. */
    @Override
    void prepare(Engine engine) throws SQLException {
        QueryFile.execute("types-load.sql", engine);
    }

    @Override
    List<Race.Entry> entries() {
        return QueryFile.entries("types.sql");
    }
}
