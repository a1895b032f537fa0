package io.firepanda.internal.benchmarks;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Queries in the shapes of TPC-DS, on its data. */
@Command(name = "tpcds", description = "Races queries in the shapes of TPC-DS.", mixinStandardHelpOptions = true)
final class TpcdsRace extends SuiteRace {
    @Option(names = "--sf", description = "The scale factor (default: ${DEFAULT-VALUE}).")
    private BigDecimal scaleFactor = BigDecimal.ONE;

    @Override
    String dataName() {
        return "tpcds-sf" + scaleFactor.toPlainString();
    }

    @Override
    List<Race.Entry> entries() {
        return QueryFile.entries("tpcds.sql");
    }

    @Override
    void generate(Engine duckDb) throws SQLException {
        for (Table table : Table.getBaseTables()) {
            if (table != Table.DBGEN_VERSION) {
                generate(duckDb, table);
            }
        }
    }

    /** The generator gives text, which goes through a table of VARCHAR columns. */
    private void generate(Engine duckDb, Table table) throws SQLException {
        Session session =
                Session.getDefaultSession().withScale(scaleFactor.doubleValue()).withTable(table);
        duckDb.execute("CREATE TABLE generated (" + columns(table, column -> column.getName() + " VARCHAR") + ")");
        try (DuckDBAppender appender =
                duckDb.connection().unwrap(DuckDBConnection.class).createAppender("generated")) {
            for (List<List<String>> rowAndChildRows : Results.constructResults(table, session)) {
                appender.beginRow();
                for (String value : rowAndChildRows.get(0)) {
                    appender.append(value);
                }
                appender.endRow();
            }
        }
        String casts = columns(
                table, column -> column.getName() + "::" + sqlType(column.getType()) + " AS " + column.getName());
        duckDb.execute("CREATE TABLE " + table.getName() + " AS SELECT " + casts + " FROM generated");
        duckDb.execute("DROP TABLE generated");
    }

    private static String columns(Table table, Function<Column, String> text) {
        return Stream.of(table.getColumns()).map(text).collect(Collectors.joining(", "));
    }

    private static String sqlType(ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "BIGINT";
            case CHAR, VARCHAR -> "VARCHAR";
            case DECIMAL ->
                "DECIMAL(" + type.getPrecision().orElseThrow() + ","
                        + type.getScale().orElseThrow() + ")";
            case INTEGER, DATE, TIME -> type.getBase().name();
        };
    }
}
