package io.firepanda.internal.benchmarks;

import static java.util.Objects.requireNonNull;

import io.firepanda.Firepanda;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.storage.Table;
import io.firepanda.jdbc.FirepandaDataSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * One side of a race. Both are driven through JDBC by the same code.
 *
 * @param preamble what a race runs, untimed, before each query
 */
record Engine(Connection connection, @Nullable String preamble) implements AutoCloseable {
    static Engine firepanda(Firepanda instance) {
        return new Engine(new FirepandaDataSource(instance).getConnection(), null);
    }

    static Engine duckDb(int threads) throws SQLException {
        Engine engine = new Engine(DriverManager.getConnection("jdbc:duckdb:"), null);
        engine.execute("SET threads = " + threads);
        return engine;
    }

    /** The same engine and tables, on a number of threads. */
    Engine onThreads(int threads) {
        return new Engine(connection, "SET threads = " + threads);
    }

    boolean isNative() {
        return connection instanceof DuckDBConnection;
    }

    static String literal(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Runs a statement, and fetches all of its result if it has one. */
    Answer query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return new Answer(List.of(), List.of());
            }
            ResultSet result = statement.getResultSet();
            List<String> types = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                types.add(result.getMetaData().getColumnTypeName(column));
            }
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= types.size(); column++) {
                    row.add(text(result, column, types.get(column - 1)));
                }
                rows.add(row);
            }
            return new Answer(types, rows);
        }
    }

    /** The drivers print the fraction of a second differently, so times are fetched as objects. */
    private static String text(ResultSet result, int column, String type) throws SQLException {
        return String.valueOf(
                switch (type) {
                    case "TIMESTAMP" -> result.getObject(column, LocalDateTime.class);
                    case "TIME" -> result.getObject(column, LocalTime.class);
                    default -> result.getString(column);
                });
    }

    /** Copies one of firepanda's tables into one of DuckDB's own. */
    void copyFrom(Firepanda instance, String name) throws SQLException {
        Session session = Internals.session(instance);
        try (Operation operation = session.begin()) {
            Table table = (Table)
                    requireNonNull(operation.catalog().table(List.of(name))).data();
            execute("CREATE TABLE " + name + table.schema());
            int[] columns = IntStream.range(0, table.schema().size()).toArray();
            try (DuckDBAppender appender =
                    connection.unwrap(DuckDBConnection.class).createAppender(name)) {
                for (long next = 0; next < table.rowCount(); ) {
                    Vector[] batch = table.read(next, columns);
                    for (int row = 0; row < batch[0].size(); row++, next++) {
                        appender.beginRow();
                        for (Vector column : batch) {
                            append(appender, column, row);
                        }
                        appender.endRow();
                    }
                }
            }
        }
    }

    private static void append(DuckDBAppender appender, Vector column, int row) throws SQLException {
        if (column.isNull(row)) {
            appender.appendNull();
            return;
        }
        switch (column.type().kind()) {
            case INTEGER -> appender.append((int) column.asLongs().values()[row]);
            case BIGINT -> appender.append(column.asLongs().values()[row]);
            case DECIMAL -> appender.appendDecimal(column.asLongs().values()[row]);
            case DATE -> appender.appendEpochDays((int) column.asLongs().values()[row]);
            case DOUBLE -> appender.append(column.asDoubles().values()[row]);
            case VARCHAR -> appender.append(column.asBytes().getString(row));
            default -> throw new IllegalArgumentException("No benchmark copies a " + column.type());
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
